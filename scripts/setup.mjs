// Makes a fresh clone ready: installs the locked dependencies if they are missing or have changed, then builds.
import { execFileSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";

const installed = "node_modules/.package-lock.json";
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync("package-lock.json").mtimeMs) {
  // npm puts its own path in npm_execpath, so it can be run without a shell, on Windows too.
  const install = [process.env.npm_execpath, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync(process.execPath, install, { stdio: "inherit" });
}
await import("./build.mjs");
