import { onTestFinished } from "vitest";
import { startServer } from "../../scripts/browser.mjs";
import { CLEAN_ENV } from "./binary.js";

export const PATIENCE_MS = 60_000;

/** Serves a review's screening page until the test ends. A held library fails a command after half a second. */
export async function serve(review, ...args) {
  const server = await startServer(review.root, args, { ...CLEAN_ENV, B2G_LOCK_TIMEOUT: "0.5" });
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

/**
 * A person with a browser profile of their own. `faults` collects exceptions, dialogs, blocked content and requests to
 * other hosts, and `replies` the text of everything that the server sent.
 */
export async function newScreener(browser) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 760 } });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(PATIENCE_MS);
  const [faults, replies] = [[], []];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  context.on(
    "request",
    (request) => /^(file:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );
  context.on("response", async (response) => replies.push(await response.text().catch(() => "")));

  const screener = {
    faults,
    replies,
    page: undefined,
    async open(url) {
      screener.page = await context.newPage();
      await screener.page.goto(url);
      return screener.page;
    },
    shown: () => screener.page.getAttribute(".paper", "data-id"),
    /** Presses a key on the paper that is shown, and returns that paper's id. */
    async press(key) {
      const id = await screener.shown();
      await screener.page.keyboard.press(key);
      return id;
    },
    sees: (text) => screener.page.getByText(text).first().waitFor(),
    saved: () => screener.sees("All saved"),
    visit: (name) => screener.page.getByRole("navigation").getByRole("link", { name }).click(),
    click: (name) => screener.page.getByRole("button", { name }).click(),
  };
  return screener;
}
