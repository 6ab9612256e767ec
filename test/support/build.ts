import { execFileSync } from "node:child_process";

/** Builds dist/ before the tests start, because they run the same bundle that users run. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
