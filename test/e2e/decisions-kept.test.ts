// No command changes the decision on a paper that it was not asked about.
import { describe, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { jsonLines, work } from "../support/works.js";

const LONG = "Water table depth and methane flux in restored fens";

async function start(header = "title,year,doi,pmid") {
  const review = await quickReview();
  let files = 0;
  const importFile = (name, rows, flags) =>
    review.call("seed", { from_file: [review.put(name, [header, ...rows, ""].join("\n"))], ...flags });
  return Object.assign(review, {
    importFile,
    add: (...rows) => importFile(`file-${++files}.csv`, rows),
    decide: (verb, id, stage) => review.data(`curate ${verb}`, { ids: [id], stage }),
    included: async () => (await review.data("read prisma")).flow.new_reports,
    statusOf: async (id) => (await review.data("read show", { id })).curation_status,
    suspected: async () => (await review.data("read duplicates")).suspected.map(({ reason }) => reason),
    isSound: async () => (await review.data("validate", { deep: true })).valid,
  });
}

describe("an import", () => {
  test("keeps the furthest stage when it merges two decided papers, and says so", async () => {
    const review = await start();
    await review.add("Peat,2020,10.5555/a,", "Peat,,,111", "Fen,2019,10.5555/c,");
    await review.decide("accept", "10.5555/a", "fulltext");
    await review.decide("accept", "10.5555/c", "fulltext");
    await review.decide("accept", "111");
    const { data, warnings } = await review.add("Peat,2020,10.5555/a,111");
    expect(data).toMatchObject({ total_papers: 2, decided_papers: [{ change: "merged", stage: "fulltext" }] });
    expect(warnings.join()).toContain("1 decided paper was merged");
    expect(await review.included()).toBe(2);
    expect(await review.isSound()).toBe(true);

    // A later decision still overrules the one that the merge kept.
    await review.decide("reject", "111", "fulltext");
    expect(await review.included()).toBe(1);
    expect(await review.isSound()).toBe(true);
  });

  test("lets a decision beat a later reset", async () => {
    const review = await start();
    await review.add("Peat,2020,10.5555/a,", "Peat,,,111");
    await review.decide("accept", "10.5555/a");
    await review.decide("reject", "111");
    await review.decide("reset", "111");
    await review.add("Peat,2020,10.5555/a,111");
    expect(await review.counts()).toEqual({ accepted: 1 });
  });

  test("does not take a record away from a decided paper", async () => {
    const review = await start();
    await review.add("Peat,2020,,111");
    await review.decide("accept", "111");
    expect((await review.add("Peat,2020,10.5555/a,")).data.decided_papers).toMatchObject([
      { change: "gained_records" },
    ]);
    expect((await review.add("Peat,2020,10.5555/z,")).data.decided_papers).toMatchObject([{ change: "kept_whole" }]);
    expect([await review.statusOf("10.5555/a"), await review.statusOf("10.5555/z")]).toEqual(["accepted", "candidate"]);
    expect(await review.suspected()).toHaveLength(1);
    expect(await review.isSound()).toBe(true);
  });

  test("keeps an accepted and a rejected paper apart, also after one of them is reset", async () => {
    const review = await start();
    await review.add("Peat,2020,10.5555/a,", "Peat,,,111");
    await review.decide("accept", "10.5555/a");
    await review.decide("reject", "111");
    const { data } = await review.add("Peat,2020,10.5555/a,111");
    expect(data.decided_papers.map(({ change }) => change)).toEqual(["kept_apart", "kept_apart"]);
    expect(await review.suspected()).toContain("they match, but one was accepted and the other rejected");
    const [rejected] = (await review.data("read list", { status: "rejected" })).papers;
    await review.decide("reset", rejected.id);
    await review.add("Peat,1950,,");
    expect(await review.statusOf(rejected.id)).toBe("candidate");
    expect((await review.counts()).accepted).toBe(1);
  });

  test("does not split an included paper in two", async () => {
    const review = await start();
    await review.add(`${LONG},2020,10.5555/a,`, `${LONG},2020,,`);
    await review.decide("accept", "10.5555/a", "fulltext");
    await review.add(`${LONG},2020,10.5555/b,`);
    expect(await review.included()).toBe(1);
    expect(await review.counts()).toEqual({ accepted: 1, candidate: 1 });
    expect(await review.suspected()).toHaveLength(1);
  });

  test("says in a preview what it would do to decided papers", async () => {
    const review = await start();
    await review.add("Peat,2020,,111");
    await review.decide("accept", "111");
    const { data } = await review.importFile("more.csv", ["Peat,2020,10.5555/a,"], { preview: true });
    expect(data.decided_papers).toMatchObject([{ status: "accepted", change: "gained_records" }]);
  });
});

describe("an import that finds two papers alike", () => {
  async function startWithTwo() {
    const review = await start();
    await review.add("Peat,2020,10.5555/a,", "Peat,,,111");
    return review;
  }

  test("keeps them apart if one person voted differently on them", async () => {
    const review = await startWithTwo();
    await review.data("curate protocol", { file: review.put("protocol.yaml", "screeners: {screening: 2}") });
    await review.data("curate accept", { ids: ["10.5555/a"], by: "ana" });
    await review.data("curate reject", { ids: ["111"], by: "Ana" });
    expect((await review.add("Peat,2020,10.5555/a,111")).data.total_papers).toBe(2);
  });

  test("keeps one's correction and tag, although the other's were removed later", async () => {
    const review = await startWithTwo();
    for (const id of ["10.5555/a", "111"]) await review.data("curate set", { ids: [id], field: ["year=2019"] });
    await review.data("curate tag", { ids: ["10.5555/a", "111"], add: ["core"] });
    await review.data("curate set", { ids: ["111"], field: ["year="] });
    await review.data("curate tag", { ids: ["111"], remove: ["core"] });
    await review.add("Peat,2020,10.5555/a,111");
    expect((await review.data("read list", { fields: ["year", "tags"] })).papers).toEqual([
      { year: 2019, tags: ["core"] },
    ]);
  });
});

test("a merge leaves alone a paper that was once split from one of its parts", async () => {
  const review = await start();
  await review.add("Peat,2020,10.5555/a,", "Fen,2019,10.5555/b,", "Moss,2018,10.5555/c,");
  await review.data("curate merge", { ids: ["10.5555/a", "10.5555/b"] });
  await review.decide("accept", "10.5555/a", "fulltext");
  await review.data("curate split", { ids: ["10.5555/a"] });
  await review.decide("reject", "10.5555/b", "fulltext");
  await review.decide("accept", "10.5555/c");
  await review.data("curate merge", { ids: ["10.5555/a", "10.5555/c"] });
  expect([await review.statusOf("10.5555/b"), await review.isSound()]).toEqual(["rejected", true]);
});

test("a changed download counts once, and curate split undoes exactly what curate merge did", async () => {
  const review = await start("title,year,abstract");
  await review.importFile("export.csv", ["Editorial,2012,On peat.", "Letter,2013,On fens."]);
  const again = await review.importFile("export.csv", [
    "Editorial,2012,Mires store carbon.",
    "Letter,2013,Reeds grow.",
  ]);
  expect(again.data).toMatchObject({ papers_added: 0, total_papers: 2 });
  const ids = (await review.data("read list")).papers.map(({ id }) => id);
  await review.decide("accept", ids[0]);
  await review.decide("reject", ids[1]);
  const before = (await review.data("read list")).papers;
  await review.data("curate split", { ids: [(await review.data("curate merge", { ids })).id] });
  expect((await review.data("read list")).papers).toEqual(before);
  expect([(await review.data("read prisma")).flow.database_results, await review.isSound()]).toEqual([2, true]);
});

test("curate merge joins only the papers that it names", async () => {
  const review = await start();
  await review.add(`${LONG},2020,10.5555/a,`, `${LONG},2020,10.5555/b,`, `${LONG},2020,,`);
  expect((await review.data("curate merge", { ids: ["10.5555/a", "10.5555/b"] })).merged_ids).toHaveLength(2);
  expect(await review.counts()).toEqual({ candidate: 2 });
  expect(await review.suspected()).toHaveLength(1);
  expect(await review.isSound()).toBe(true);
});

test("a record that curate split frees joins no other paper", async () => {
  const review = await start("title,authors,year,doi,pmid");
  await review.add(`${LONG},Orlu P,2011,10.5555/a,`);
  await review.add(`${LONG},,2012,10.5555/b,222`);
  await review.add(`${LONG},Orlu P,2011,,222`);
  await review.decide("reject", "10.5555/b");
  expect((await review.data("curate split", { ids: ["10.5555/b"] })).papers).toHaveLength(2);
  expect(await review.statusOf("10.5555/a")).toBe("candidate");
  expect(await review.isSound()).toBe(true);
});

describe("two files", () => {
  const ROWS = ["Peat,Orlu P,2020,10.5555/a", "Fen,Dask M,2019,10.5555/c"];
  const sources = async (review) =>
    (await review.data("read prisma")).searches.map(({ source, records }) => `${source} ${records}`);

  test("with the same works are two searches if their names and labels differ", async () => {
    const review = await start("title,authors,year,doi");
    await review.importFile("embase.csv", ROWS, { label: "Embase" });
    await review.importFile("cinahl.csv", ROWS, { label: "CINAHL" });
    await review.importFile("copy.csv", ROWS.toReversed(), { label: "cinahl" });
    await review.importFile("another copy.csv", ROWS);
    expect(await sources(review)).toEqual(["Embase 2", "cinahl 2"]);
    const { warnings } = await review.importFile("embase.csv", ROWS, { label: "Embase (Ovid)" });
    expect(warnings.join()).toContain("label changes from Embase to Embase (Ovid)");
    expect(await sources(review)).toEqual(["Embase (Ovid) 2", "cinahl 2"]);
  });

  test("with one title and year by different authors are two searches", async () => {
    const review = await start("title,authors,year");
    await review.importFile("one.csv", ["Editorial,Orlu P,2012"]);
    const { warnings } = await review.importFile("two.csv", ["Editorial,Dask M,2012"]);
    expect(warnings.join()).not.toContain("already imported");
    expect(await sources(review)).toEqual(["one.csv 1", "two.csv 1"]);
  });
});

describe("a fetched record", () => {
  const fetchFrom = (review, works, input) =>
    review.data("seed", { source: review.put("index.jsonl", jsonLines(works)), ...input });

  test("replaces its older self, and keeps its paper's decision", async () => {
    const review = await start();
    const [wrong, corrected] = [work(1, { year: 2002, cites: [7] }), work(1, { year: 2020, cites: [8] })];
    await fetchFrom(review, [wrong], { ids: ["W1"] });
    await review.decide("accept", "W1");
    const { decided_papers } = await fetchFrom(review, [corrected], { ids: ["W1"], refresh: true });
    expect(decided_papers).toMatchObject([{ change: "updated" }]);
    const shown = { year: 2020, curation_status: "accepted", references_id: ["W8"] };
    expect(await review.data("read show", { id: "W1" })).toMatchObject(shown);

    // Without --refresh the reply may be a saved one, so a version that was replaced does not come back.
    await fetchFrom(review, [wrong], { ids: ["W1"] });
    expect(await review.data("read show", { id: "W1" })).toMatchObject(shown);
    await fetchFrom(review, [wrong], { ids: ["W1"], refresh: true });
    expect(await review.data("read show", { id: "W1" })).toMatchObject({ year: 2002 });
    expect((await review.data("read prisma")).flow.citations_results).toBe(1);
    expect(await review.isSound()).toBe(true);
  });

  test("that --resolve attached can be split off, and takes no decision with it", async () => {
    const review = await start();
    await review.add("Fen study 1,2020,10.5555/w1,");
    await fetchFrom(review, [work(1, { cites: [7] })], { resolve: true });
    await review.decide("accept", "10.5555/w1");
    await review.data("curate split", { ids: ["10.5555/w1"] });
    await fetchFrom(review, [work(1, { cites: [7] })], { resolve: true });
    const { papers } = await review.data("read list", { fields: ["source_id", "curation_status"], sort: "title" });
    expect(papers.map(({ source_id, curation_status }) => `${source_id} ${curation_status}`).sort()).toEqual([
      "W1 candidate",
      "null accepted",
    ]);
    expect(await review.isSound()).toBe(true);
  });
});
