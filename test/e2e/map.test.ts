import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { AWKWARD_TEXTS } from "../exports/networks.js";
import { CHROMIUM, findAccessibilityFaults, launchBrowser, openFile } from "../support/browser.js";
import { newReview } from "../support/review.js";
import { work } from "../support/works.js";

if (!CHROMIUM) process.stderr.write("Skipping the map's browser tests: no chromium on PATH or in CHROMIUM_PATH.\n");

async function mapOf(review) {
  await review.ok("build");
  return (await review.ok("export", "--format", "html")).files_written[0];
}

/** Records the bounding box of each label drawn in the latest frame, in `window.labels`. */
function recordLabels() {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, scale } = pen;
  pen.scale = function (...args) {
    if (this.canvas.id === "labels") window.labels = [];
    scale.apply(this, args);
  };
  pen.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    window.labels?.push({ text, left: x - ink.width / 2, right: x + ink.width / 2, top, bottom });
    fillText.call(this, text, x, y);
  };
}

function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
  };
}

const heading = (page) => page.textContent("#panel h2");

describe.skipIf(!CHROMIUM)("the map in a browser", () => {
  let browser: Browser;
  let example: string;
  beforeAll(async () => {
    const review = await newReview({ example: true });
    await review.ok("seed", "--from-file", "example/works.jsonl");
    [example, browser] = await Promise.all([mapOf(review), launchBrowser()]);
  });
  afterAll(() => browser?.close());

  it("loads, searches, selects and switches network, with no error and no request", async () => {
    const { page, faults } = await openFile(browser, example);
    expect(await page.locator("#networks button").count()).toBe(6);
    expect(await page.locator("#cluster-table tbody tr").count()).toBe(6);
    expect(await page.textContent("#overview")).toContain("356 of 356");
    const [, linked, unlinked] = /all (\d+) linked papers.*here: (\d+) of the 356/.exec(
      await page.textContent("#caption"),
    );
    expect(Number(linked) + Number(unlinked)).toBe(356);

    await page.fill("#search", "WHY sheep float");
    expect(await page.textContent("#panel")).toContain("0 on this map");
    await page.getByRole("button", { name: "1 on Co-citation" }).click();
    await page.press("#search", "Enter");
    expect(await heading(page)).toBe("Why cloud sheep float");
    expect(await page.textContent("#panel")).toContain("This essay sets out the first account");
    expect(await page.getAttribute("#panel a", "href")).toMatch(/^https:\/\/doi\.org\/10\.5555\/isles/);

    const neighbour = page.locator("#panel .rows button bdi").first();
    const name = await neighbour.textContent();
    await neighbour.click();
    expect(await heading(page)).toBe(name);
    await page.keyboard.press("Escape");
    expect(await heading(page)).toBe("Clusters");

    await page.selectOption("#colour", "decision");
    expect(await page.textContent("#key")).toBe("Undecided");
    expect(await page.textContent("#panel")).toMatch(/^DecisionUndecided\d+/);
    expect(await page.locator(".cluster-colour:visible").count()).toBe(0);
    await page.getByRole("button", { name: "Keywords" }).click();
    expect(await page.textContent("#caption")).toMatch(/^Showing all \d+ linked keywords/);
    expect(await page.inputValue("#colour")).toBe("cluster");
    await page.selectOption("#colour", { label: "Mean year" });
    expect(await page.textContent("#panel")).toMatch(/^Mean year\d{4}\.\d–\d{4}\.\d/);

    const first = page.locator("#reading-table button").first();
    await first.click();
    expect(await heading(page)).toBe(await first.textContent());
    expect(await page.textContent("#networks [aria-pressed=true]")).toBe("Bibliographic coupling");
    expect(faults).toEqual([]);
    await page.close();
  });

  it("draws labels that do not collide, nodes that can be clicked, and moves by keyboard", async () => {
    const { page, faults } = await openFile(browser, example, recordLabels);
    await page.getByRole("button", { name: "Keywords" }).click();
    await page.waitForFunction(() => window.labels?.some(({ text }) => text === "Cloud sheep"));
    const labels = await page.evaluate(() => window.labels);
    const collide = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(labels.length).toBeGreaterThan(30);
    expect(labels.filter((a) => labels.some((b) => collide(a, b)))).toEqual([]);

    // The node is on one of the four sides of its label, so try each.
    const { left, right, top, bottom } = labels.find(({ text }) => text === "Cloud sheep");
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const sides = [
      { x, y: top - 14 },
      { x, y: bottom + 14 },
      { x: left - 14, y },
      { x: right + 14, y },
    ];
    for (const position of sides) {
      await page.click("#stage", { position });
      // Two clicks within 300 ms are a double click, which zooms. Wait on a timer in the page, which fires after sigma's.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 350)));
      if ((await heading(page)) === "Cloud sheep") break;
    }
    expect(await heading(page)).toBe("Cloud sheep");

    await page.keyboard.press("Escape");
    await page.press("#stage", "ArrowLeft");
    await page.waitForFunction(
      (was) => window.labels.find(({ text }) => text === "Cloud sheep")?.left > was + 20,
      left,
    );
    expect(faults).toEqual([]);
    await page.close();
  });

  it("finds short names, lists every match, and goes back to each earlier view, also on a phone", async () => {
    const works = Array.from({ length: 70 }, (_, at) =>
      work(at + 1, {
        title: `Clinical trial ${at + 1}`,
        cites: [100, 101],
        authorships: [{ author: { display_name: at === 69 ? "Wen Li" : `Lina Oliver${at}` } }],
      }),
    );
    const { page, faults } = await openFile(browser, await mapOf(await newReview({ works })), withoutWebGl);
    await page.fill("#search", "li");
    expect(await page.textContent("#panel")).toContain("1 on this map");
    for (const _ of ["first", "second"]) {
      await page.press("#search", "Enter");
      expect(await heading(page)).toMatch(/trial 70$/);
    }

    await page.fill("#search", "clinical");
    expect(await page.textContent("#panel")).toContain("70 on this map; the first 60 are listed");
    await page.getByRole("button", { name: "Show all 70" }).click();
    await page.locator("#panel .rows button").nth(69).click();
    const paper = await heading(page);
    expect(await findAccessibilityFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "Back to Search: clinical" }).click();
    await page.getByRole("heading", { name: "Search: clinical" }).waitFor();
    expect(await page.locator("#panel .rows button").count()).toBe(70);
    await page.goForward();
    await page.getByRole("link", { name: "Overview" }).click();
    await page.reload();
    expect(await heading(page)).toBe(paper);

    await page.setViewportSize({ width: 375, height: 667 });
    await page.evaluate(() => scrollTo(0, 0));
    await page.fill("#search", "oliver");
    const [panel, map] = [await page.locator("#panel").boundingBox(), await page.locator("#stage").boundingBox()];
    expect(panel.y + panel.height).toBeLessThanOrEqual(map.y + 1);
    expect(map.y + map.height).toBeLessThanOrEqual(667);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect(await findAccessibilityFaults(page)).toEqual([]);
    expect(faults).toEqual([]);
    await page.close();
  });

  it("takes the maps and the counts from the library as it is now when the build is stale", async () => {
    const review = await newReview({ works: [1, 2, 3, 4, 5].map((number) => work(number, { cites: [100, 101] })) });
    await review.ok("build", "--kind", "bibliographic_coupling", "--where", "NOT title:5");
    await review.ok("curate", "reject", "--ids", "W1");
    await review.ok("curate", "accept", "--ids", "W2");
    const { data, warnings } = await review.b2g("export", "--format", "html");
    expect(warnings.join()).toContain("computed afresh");
    const { page } = await openFile(browser, data.files_written[0], withoutWebGl);
    expect(await page.textContent("header")).toContain("3 papers · 1 accepted");
    expect(await page.textContent("#caption")).toContain("all 3 linked papers");
    await page.selectOption("#colour", "decision");
    expect(await page.locator("#panel li").allTextContents()).toEqual(["Undecided2", "Accepted1"]);
    await page.close();
  });

  it("keeps the tables and search where WebGL is missing, and says why there is no map", async () => {
    const { page, faults } = await openFile(browser, example, withoutWebGl);
    expect(await page.isVisible("#no-webgl")).toBe(true);
    expect(await page.locator("#reading-table tbody tr").count()).toBe(20);
    await page.fill("#search", "candle scale");
    await page.press("#search", "Enter");
    expect(await heading(page)).toBe("A candle scale for living things");
    expect(faults).toEqual([]);
    await page.close();
  });

  it("shows markup as text, and links only to https", async () => {
    const works = AWKWARD_TEXTS.map((text, at) =>
      work(at + 1, {
        title: text,
        abstract: text,
        cites: [100, 101],
        keywords: [text, "moss"],
        authorships: [{ author: { display_name: text } }],
        primary_location: { landing_page_url: "javascript:alert(1)", source: { display_name: text } },
      }),
    );
    const { page, faults } = await openFile(browser, await mapOf(await newReview({ works })));
    const shown = [];
    for (const paper of await page.locator("#reading-table button").all()) {
      await paper.dispatchEvent("click");
      shown.push(await heading(page));
      expect(await page.getAttribute("#panel a", "href")).toMatch(/^https:\/\//);
    }
    expect(shown.sort()).toEqual([...AWKWARD_TEXTS].sort());
    expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 2]);
    expect(faults).toEqual([]);
    await page.close();
  });
});
