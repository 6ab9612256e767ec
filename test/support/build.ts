import { execFileSync } from "node:child_process";

/** Builds dist/ before the tests start, because they run the same bundle that users run. CI builds it once. */
export default function setup() {
  if (!process.env.B2G_TEST_BUILT) execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
