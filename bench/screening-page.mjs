// The time from a key press on the screening page to the next paper, while the server saves and ranks behind it.
import { CHROMIUM, launchBrowser, startServer } from "../scripts/browser.mjs";

/** More than the page loads ahead, so that it has to load more on the way. */
const VOTES = 100;
/** A very quick screener's time on one paper. */
const READING_MS = 400;
const TARGET_SECONDS = 0.1;

/** Runs in the page. For each key press, it records the milliseconds until a frame with another paper is drawn. */
function recordDelays() {
  window.delays = [];
  const getShown = () => document.querySelector(".paper")?.dataset.id;
  const onKey = ({ timeStamp }) => {
    const before = getShown();
    const check = () => {
      if ((getShown() ?? before) === before) requestAnimationFrame(check);
      else setTimeout(() => window.delays.push(performance.now() - timeStamp));
    };
    requestAnimationFrame(check);
  };
  addEventListener("keydown", onKey, { capture: true });
}

async function screenPapers(browser, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  await page.addInitScript(recordDelays);
  await page.goto(url);
  await page.waitForSelector(".paper");
  for (let vote = 0; vote < VOTES; vote++) {
    await page.waitForTimeout(READING_MS);
    await page.keyboard.press(vote % 5 === 0 ? "i" : "e");
    await page.waitForFunction((count) => window.delays.length > count, vote);
  }
  const start = performance.now();
  await page.getByText("All saved").waitFor();
  return { delays: await page.evaluate(() => window.delays), lag: (performance.now() - start) / 1000 };
}

export async function measureScreeningPage(fixtures, { small }) {
  if (!CHROMIUM) {
    console.error("Skipping the screening page: no chromium on PATH or in CHROMIUM_PATH.");
    return [];
  }
  // The votes change the library, so this row does not share one with the others.
  const { workspace } = fixtures.seed(fixtures.works(small, "jsonl"));
  const [server, browser] = await Promise.all([
    startServer(workspace, ["--by", "bench"]),
    launchBrowser({ webGl: false }),
  ]);
  try {
    const { delays, lag } = await screenPapers(browser, server.url);
    const sorted = delays.toSorted((a, b) => a - b);
    const [median, high, slowest] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * VOTES) - 1]);
    const work = `Screening page, key press to next paper, ${small.toLocaleString("en-US")} papers`;
    const note =
      `95th percentile of ${VOTES} votes, against a target of ${TARGET_SECONDS * 1000} ms; median ${Math.round(median)} ms, ` +
      `slowest ${Math.round(slowest)} ms; all saved ${lag.toFixed(1)} s after the last`;
    return [{ work, seconds: high / 1000, holds: high / 1000 < TARGET_SECONDS, note }];
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
