// Makes a fresh clone ready: installs the locked dependencies if they are missing or have changed, then builds.
import { execFileSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

const installed = "node_modules/.package-lock.json";
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync("package-lock.json").mtimeMs) {
  // npm runs this script, and names its own entry point, so no shell is needed to find it.
  const install = [process.env.npm_execpath, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync(process.execPath, install, { stdio: "inherit" });
}
await import("./build.mjs");
