import { execFileSync } from "node:child_process";

/** Commands are tested through the bundle that users run. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
