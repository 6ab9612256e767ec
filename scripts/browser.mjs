// Starts Chromium and the screening page's server, for the tests, the benchmark and the manual's screenshot.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { BINARY } from "./b2g.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
export const CHROMIUM = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));

const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** Only the map needs WebGL. Without it, pages are drawn much faster on a machine that has no graphics card. */
export const launchBrowser = async ({ webGl = true } = {}) =>
  (await import("playwright-core")).chromium.launch({
    executablePath: CHROMIUM,
    args: ["--no-first-run", ...OFFLINE, ...(webGl ? SOFTWARE_WEBGL : ["--disable-gpu"])],
  });

/** Runs `b2g curate serve` until `stop`, which sends a signal and gives the exit code. */
export async function startServer(workspace, args = [], env = process.env) {
  const words = [BINARY, "curate", "serve", "--json", "--workspace", workspace, ...args];
  const child = spawn(process.execPath, words, { env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  const [line] = await once(createInterface(child.stdout), "line");
  const { data, error } = JSON.parse(line);
  if (error) throw new Error(error.message);
  async function stop(signal = "SIGINT") {
    child.kill(signal);
    return (await closed)[0];
  }
  return { url: data.url, stop };
}
