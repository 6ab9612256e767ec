import { existsSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "csv-parse/sync";
import { SaxesParser } from "saxes";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { exampleWorks } from "../../src/sources/example/works.js";
import { CHROMIUM, findAccessibilityFaults, launchBrowser, openFile } from "../support/browser.js";
import { quickReview } from "../support/in-process.js";
import { work } from "../support/works.js";

const MARKUP = '=1+1 & "peat" < bog > </svg';
const WORKS = exampleWorks().map((each, at) =>
  at % 3 === 0 ? { ...each, keywords: [...each.keywords, { display_name: MARKUP, score: 0.9 }] } : each,
);

const writeReport = async (review, flags) =>
  (await review.data("export", { format: "report", ...flags })).files_written.map((path) => basename(path));

describe("the report of the example", () => {
  let review = null;
  let files = null;

  beforeAll(async () => {
    review = await quickReview(WORKS);
    files = await writeReport(review);
  });

  test("the page links to every other file, and each figure is well-formed", () => {
    const links = [...review.read("exports", "report.html").matchAll(/href="(report-[^"]+)"/g)].map(([, name]) => name);
    expect(links.sort()).toEqual(files.slice(1).sort());
    const figures = files.filter((name) => name.endsWith(".svg"));
    expect(figures).toEqual(
      expect.arrayContaining(
        ["overview", "lotka", "main-path-global", "themes", "evolution", "map-cocitation"].map(
          (key) => `report-${key}.svg`,
        ),
      ),
    );
    for (const name of figures) {
      expect(review.read("exports", name), name).not.toMatch(/NaN|undefined|Infinity/);
      new SaxesParser().write(review.read("exports", name)).close();
    }
  });

  test("a CSV file has the rows of read analysis, and no formula", async () => {
    const rows = parse(review.read("exports", "report-trends.csv"), { bom: true, columns: true });
    const expected = (await review.data("read analysis", { name: "trends", limit: "all" })).rows;
    expect(rows.map(({ papers }) => Number(papers))).toEqual(expected.map(({ papers }) => papers));
    expect(rows.map(({ keyword }) => keyword)).toContain(`'${MARKUP}`);
  });

  test("the bytes do not depend on the order of the records", async () => {
    const other = await quickReview(WORKS.toReversed());
    expect(await writeReport(other)).toEqual(files);
    for (const name of files.slice(1)) expect(other.read("exports", name), name).toBe(review.read("exports", name));
  });

  test.skipIf(!CHROMIUM)(
    "in a browser, it loads nothing, and every label is legible, inside its figure and clear of the others",
    async () => {
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const { page, faults } = await openFile(browser, review.path("exports", "report.html"));
      const labelFaults = await page.evaluate(() =>
        [...document.querySelectorAll("figure")].flatMap((figure) => {
          const svg = figure.querySelector("svg");
          const frame = svg.getBoundingClientRect();
          const labels = [...svg.querySelectorAll("text")].filter((text) => !text.closest("[aria-hidden]"));
          const boxes = labels.map((text) => text.getBoundingClientRect());
          // A text's box is a little higher than its letters.
          const slack = frame.width / 200;
          const overlaps = (a, b) =>
            a.left < b.right && b.left < a.right && a.top + slack < b.bottom && b.top + slack < a.bottom;
          const pointsPerUnit = (85 / 25.4) * (72 / svg.viewBox.baseVal.width);
          return labels
            .filter(
              (text, at) =>
                Number.parseFloat(getComputedStyle(text).fontSize) * pointsPerUnit < 7 ||
                boxes[at].left < frame.left - slack ||
                boxes[at].right > frame.right + slack ||
                boxes.slice(0, at).some((other) => overlaps(boxes[at], other)),
            )
            .map((text) => `${figure.querySelector("a").textContent}: ${text.textContent}`);
        }),
      );
      expect(labelFaults).toEqual([]);
      expect(await page.locator("td", { hasText: MARKUP }).count()).toBeGreaterThan(0);
      expect(await findAccessibilityFaults(page)).toEqual([]);
      expect(faults).toEqual([]);
    },
  );

  test("a new report leaves no figure of the one before", async () => {
    const now = await writeReport(review, { where: "year:2020" });
    expect(now).not.toContain("report-evolution.svg");
    expect(files.filter((name) => existsSync(review.path("exports", name)) && !now.includes(name))).toEqual([]);
  });
});

test("where the data supports nothing, the report says why and draws nothing", async () => {
  const review = await quickReview([work(1, { year: null, authors: [1], cited_by_count: null })]);
  expect((await writeReport(review)).filter((name) => name.endsWith(".svg"))).toEqual([]);
  const page = review.read("exports", "report.html");
  for (const reason of [
    "No paper has references",
    "No paper has a year",
    "no line can be fitted",
    "b2g seed --resolve",
  ])
    expect(page).toContain(reason);
  expect(await review.call("export", { format: "report", scope: "included" })).toMatchObject({ exit_code: 2 });
  expect(await review.call("export", { format: "svg", keywords: "author" })).toMatchObject({ exit_code: 1 });
});
