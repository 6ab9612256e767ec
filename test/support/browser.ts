import { pathToFileURL } from "node:url";
import axe from "axe-core";

export { CHROMIUM, launchBrowser } from "../../scripts/browser.mjs";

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
