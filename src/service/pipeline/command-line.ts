import type { Workspace } from "../ports.js";
import type { Host } from "./ports.js";

const NEED_NO_WORKSPACE = ["init", "skill", "schema"];

export const flagName = (key: string): string => `--${key.replaceAll("_", "-")}`;

/**
 * Formats a `b2g` command line that can be run as printed. It repeats `--workspace` if the current call used that flag.
 */
export function commandLine(
  args: readonly string[],
  host: Host,
  workspace?: Pick<Workspace, "root" | "source">,
): string {
  const named =
    workspace?.source === "flag" &&
    !NEED_NO_WORKSPACE.includes(args[0]) &&
    !args.some((word) => word === "--help" || word === "--workspace");
  return ["b2g", ...args, ...(named ? ["--workspace", workspace.root] : [])].map(host.quote).join(" ");
}

/** Turns a command's input back into command-line flags. */
export function toFlags(input: Record<string, unknown>): string[] {
  return Object.entries(input).flatMap(([key, value]) => {
    if (value === undefined || value === false) return [];
    if (value === true) return [flagName(key)];
    const values = [value].flat().map(String);
    const looksLikeFlag = values.some((word) => word.startsWith("-"));
    return looksLikeFlag ? values.map((word) => `${flagName(key)}=${word}`) : [flagName(key), ...values];
  });
}
