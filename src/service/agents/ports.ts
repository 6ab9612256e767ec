/** A call as it arrives, not yet validated. */
export type Request = { command: string; input: unknown; workspace?: string };

/** How an installed skill compares with the one in this release. */
export type SkillCopy = "absent" | "same" | "different";

/** The interfaces for agents: the installed skill and the MCP server. */
export interface Agents {
  /** The user's home folder, absolute. */
  home(): Promise<string>;
  compareSkill(folder: string): Promise<SkillCopy>;
  /** Writes the skill's files, and leaves other files in the folder alone. */
  installSkill(folder: string): Promise<void>;
  /** Parses a command line into a request. Throws the usage error that running it would give. */
  parse(argv: readonly string[]): Promise<Request>;
  /** Serves MCP on standard input and output until the client disconnects. */
  serve(): Promise<void>;
}
