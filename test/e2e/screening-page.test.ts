import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DuckDBInstance } from "@duckdb/node-api";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { CHROMIUM, findAccessibilityFaults, launchBrowser } from "../support/browser.js";
import { quickReview } from "../support/in-process.js";
import { newScreener, serve } from "../support/screening-page.js";
import { teamReview } from "../support/team.js";
import { work } from "../support/works.js";

const PROTOCOL = `question: Does rewetting restore moss?
criteria: {include: [Field study], exclude: [Greenhouse]}
reasons: [Wrong habitat, No control site]
highlight: {include: [fen, rewett*], exclude: [greenhouse]}
fields: {design: [trial, survey], sites: number}
`;
const MARKUP = `</script><script>alert(1)</script> "><!-- Rewétting & <svg onload=alert(2)> fens`;

const statusOf = async (review, id) => (await review.data("read show", { id })).curation_status;
const listed = async (review, id, ...fields) => (await review.data("read list", { ids: [id], fields })).papers[0];
const expectAccessible = async ({ page }) => expect(await findAccessibilityFaults(page)).toEqual([]);

describe.skipIf(!CHROMIUM)("the screening page", { timeout: 600_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser({ webGl: false });
  });
  afterAll(() => browser?.close());

  it("takes one screener through both stages, and loses nothing to a held lock or a killed server", async () => {
    const review = await teamReview(7, PROTOCOL);
    const server = await serve(review, "--by", "ana");
    const ana = await newScreener(browser);
    const page = await ana.open(server.url);
    await ana.sees("7 of 7 papers left");
    expect(await page.textContent("h2 mark.include")).toBe("Fen");

    await page.keyboard.press("n");
    await page.keyboard.type("ask me");
    await page.reload();
    await ana.press("t");
    await page.keyboard.type("pilot\n");
    const first = await ana.press("i");
    const second = await ana.press("2");
    const slip = await ana.press("e");
    await ana.saved();
    await expectAccessible(ana);
    await ana.press("u");
    expect(await ana.shown()).toBe(slip);
    await ana.saved();
    expect(await statusOf(review, slip)).toBe("candidate");
    expect(await review.decisions(first)).toMatchObject([{ note: "ask me" }]);
    expect(await review.decisions(second)).toMatchObject([{ reason: "No control site" }]);
    expect(await listed(review, first, "tags")).toEqual({ tags: ["pilot"] });

    const holder = await DuckDBInstance.create(join(review.root, "library.duckdb"));
    await ana.press("i");
    await ana.sees("keeps your 1 unsaved change");
    await page.reload();
    await ana.sees("1 not saved");
    holder.closeSync();
    await ana.saved();
    await ana.sees("4 of 7 papers left");

    await server.stop("SIGKILL");
    const late = [await ana.press("i"), await ana.press("m")];
    await ana.sees("The server is not answering");
    const restarted = await serve(review, "--by", "ana");
    await ana.sees("The server was restarted");
    const newPage = await ana.open(restarted.url);
    await ana.saved();
    await page.getByText("All saved").waitFor();
    await page.close();
    expect(await review.counts()).toEqual({ accepted: 3, rejected: 1, candidate: 3 });
    expect(await review.decisions(late[0])).toHaveLength(1);

    await ana.visit("List");
    await newPage.getByLabel("Show").selectOption("maybe");
    await ana.sees(/^1 paper$/);
    await expectAccessible(ana);
    await newPage.locator(".rows a").press("Enter");
    expect(await ana.press("e")).toBe(late[1]);
    await newPage.getByLabel("Show").selectOption("all");
    await newPage.getByLabel("Search").fill("study 1912");
    await ana.sees(/^1 paper$/);
    await ana.saved();
    expect(await statusOf(review, late[1])).toBe("rejected");

    await ana.visit("Full text");
    await ana.sees("3 of 3 papers left");
    await newPage.getByLabel("design").selectOption("trial");
    await newPage.getByLabel("sites").fill("many");
    await newPage.keyboard.press("Enter");
    await ana.sees("sites takes a number");
    await newPage.getByLabel("sites").fill("12");
    await ana.click("Link to another report");
    await newPage.locator(".choices button").first().click();
    await ana.sees("A report of");
    await expectAccessible(ana);
    const included = await ana.press("i");
    await ana.press("e");
    await ana.sees("Reason for exclusion");
    await ana.press("1");
    await ana.press("x");
    await ana.sees("No paper is waiting for your vote");
    await ana.saved();
    expect(await listed(review, included, "extracted", "study")).toEqual({
      extracted: { design: "trial", sites: 12 },
      study: expect.any(String),
    });
    const { papers } = await review.data("read list", { fields: ["curation_status", "stage"] });
    expect(
      papers
        .filter(({ stage }) => stage && stage !== "screening")
        .map((paper) => Object.values(paper).join())
        .sort(),
    ).toEqual(["accepted,fulltext", "rejected,fulltext", "rejected,retrieval"]);

    await newPage.emulateMedia({ colorScheme: "dark" });
    await newPage.setViewportSize({ width: 375, height: 667 });
    await ana.visit("Progress");
    await ana.sees("3 included among 5 papers read");
    expect(await newPage.getAttribute(".diagram img", "alt")).toMatch(/Wrong habitat \(n\s=\s1\)/);
    expect(await newPage.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await expectAccessible(ana);
    expect(ana.faults).toEqual([]);
    await review.expectSound();
  });

  it("keeps two people blind to each other, then settles their conflict and a duplicate", async () => {
    const title = "Moss cover on drained fens after ten years of rewetting";
    const review = await quickReview([
      work(1, {
        title: MARKUP,
        abstract: MARKUP,
        primary_location: { landing_page_url: "javascript:alert(3)", pdf_url: "javascript:alert(4)" },
      }),
      work(2, { title, authors: [1], year: 2019 }),
      work(3, { title, authors: [1], year: 2020, type: "preprint" }),
    ]);
    await review.data("curate protocol", { file: review.put("protocol.yaml", `${PROTOCOL}screeners: {screening: 2}`) });
    const server = await serve(review);
    const [ana, ben] = [await newScreener(browser), await newScreener(browser)];
    for (const [screener, name] of [
      [ana, "Ana Orlu"],
      [ben, "Ben Dask"],
    ]) {
      const page = await screener.open(server.url);
      await page.getByLabel("Your name").fill(name);
      await page.keyboard.press("Enter");
      await screener.sees("3 of 3 papers left");
    }
    const disputed = await ana.press("n");
    await ana.page.keyboard.type("private remark\n");
    await ana.press("1");
    await Promise.all([ana.page.keyboard.type("ii"), ben.page.keyboard.type("iii")]);
    await Promise.all([ana.saved(), ben.saved()]);
    expect(await review.counts()).toEqual({ accepted: 2, candidate: 1 });

    await ben.visit("List");
    await ben.page.getByRole("link", { name: MARKUP }).click();
    expect(await ben.page.textContent(".paper h2")).toBe(MARKUP);
    expect(await ben.page.locator(".paper h2 *").allTextContents()).toEqual(["Rewétting"]);
    expect(await ben.page.locator(".paper a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://doi.org/10.5555/w1",
    ]);
    const sent = ben.replies.filter((text) => text.startsWith("{")).join();
    expect(sent).toContain('"choice":"accepted"');
    expect(sent).not.toMatch(/Ana Orlu|private remark|rejected|conflict|curation_status/);

    await ben.visit("Conflicts");
    await ben.sees("private remark");
    await expectAccessible(ben);
    expect(await ben.press("2")).toBe(disputed);
    await ben.sees("No conflicts");
    expect(await statusOf(review, disputed)).toBe("rejected");

    await ben.visit("Duplicates");
    await ben.sees("Pair 1 of 1");
    expect(await ben.page.locator("mark").allTextContents()).toEqual(expect.arrayContaining(["2019", "2020"]));
    await expectAccessible(ben);
    await ben.page.keyboard.press("s");
    await ben.sees("No suspected duplicates");
    expect(await review.counts()).toEqual({ accepted: 1, rejected: 1 });
    expect([...ana.faults, ...ben.faults]).toEqual([]);
  });

  it("works from one file, survives being closed, and saves a sheet that curate apply reads", async () => {
    const review = await teamReview(4, `${PROTOCOL}screeners: {screening: 2}`);
    await review.reject("ana", [1, 2, 3, 4], { reason: "Wrong habitat", note: "private remark" });
    await review.data("curate set", { ids: ["W1"], field: [`title=${MARKUP}`] });
    const { csv_path: path } = await review.data("curate dump", { format: "html", for: "ben" });
    expect(readFileSync(path, "utf8")).not.toContain("private remark");

    const ben = await newScreener(browser);
    await ben.open(pathToFileURL(path).href);
    await ben.press("n");
    await ben.page.keyboard.type("=1+1, surely\n");
    await ben.press("t");
    await ben.page.keyboard.type("pilot\n");
    const [included, excluded] = [await ben.press("i"), await ben.press("1")];
    await ben.page.close();
    const page = await ben.open(pathToFileURL(path).href);
    await ben.sees("2 of 4 papers left");
    await ben.press("i");
    await ben.press("u");
    await ben.press("m");
    await expectAccessible(ben);
    const [download] = await Promise.all([page.waitForEvent("download"), ben.click("Save sheet")]);
    await ben.sees("Sheet saved");

    await review.apply(readFileSync(await download.path()));
    expect(await statusOf(review, excluded)).toBe("rejected");
    const { conflicts } = await review.data("read conflicts");
    expect(conflicts.map(({ kind }) => kind).sort()).toEqual(["decision", "maybe"]);
    expect(conflicts.find(({ id }) => id === included).votes[1]).toMatchObject({ by: "ben", note: "=1+1, surely" });
    expect(await listed(review, included, "tags")).toEqual({ tags: ["pilot"] });
    expect(ben.faults).toEqual([]);
  });
});
