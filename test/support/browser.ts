import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
export const CHROMIUM = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));

const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export const launchBrowser = () =>
  chromium.launch({ executablePath: CHROMIUM, args: ["--no-first-run", ...OFFLINE, ...SOFTWARE_WEBGL] });

/** Opens a local file. `faults` collects console errors, exceptions, dialogs and requests for any other URL. */
export async function openFile(browser, path, beforeLoad = () => {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  await page.addInitScript(beforeLoad);
  await page.goto(url);
  return { page, faults };
}

/** The serious and critical faults that axe-core finds on the page as it is now, each with the elements at fault. */
export async function findAccessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}
