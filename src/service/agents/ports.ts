/** A call as it arrives, not yet validated. */
export type Request = { command: string; input: unknown; workspace?: string };

/** How an installed skill compares with the one in this release. */
export type SkillCopy = "absent" | "same" | "different";

/** What agents reach b2g through. */
export interface Agents {
  /** The user's home folder, absolute. */
  home(): Promise<string>;
  compareSkill(folder: string): Promise<SkillCopy>;
  /** Writes the skill's files; others in the folder stay. */
  installSkill(folder: string): Promise<void>;
  /** The call that a command line stands for. Throws the usage error that running it would give. */
  parse(argv: readonly string[]): Promise<Request>;
  /** Answers MCP on standard input and output until the client leaves. */
  serve(): Promise<void>;
}
