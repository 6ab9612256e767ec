import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");
export const BINARY = resolve(root, "dist", "b2g.cjs");

/** Runs the built binary in `cwd`, ignoring `B2G_WORKSPACE` and `B2G_JSON`. Ends the script if the command fails. */
export function b2g(cwd, args, { silent = false } = {}) {
  const { B2G_WORKSPACE, B2G_JSON, ...env } = process.env;
  const options = { cwd, env, encoding: "utf8", stdio: ["ignore", silent ? "pipe" : "inherit", "inherit"] };
  const { status, stdout } = spawnSync(process.execPath, [BINARY, ...args], options);
  if (status === 0) return stdout;
  console.error(stdout ?? "", `b2g ${args.join(" ")} failed.`);
  process.exit(status ?? 1);
}
