import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { jsonLines, range, work } from "../support/works.js";

const PROTOCOL = "fields:\n  design: [before-after, trial]\n  sites: number\n  habitat: text\n";

const show = (review, id) => review.data("read show", { id });
const set = (review, ids, ...field) => review.data("curate set", { ids: ids.split(" "), field });
const link = (review, ids, name) => review.data("curate link", { ids: ids.split(" "), name });
const accept = (review, ids, stage) => review.data("curate accept", { ids: ids.split(" "), stage });
const listDois = (reports) => reports.map(({ doi }) => doi.replace("10.5555/", "")).sort();
const studyOf = async (review, id) => (await show(review, id)).study;

describe("tags", () => {
  test("are added and removed without regard to case, and stay text", async () => {
    const review = await quickReview(range(1, 3).map((number) => work(number)));
    const odd = `=1+1'; DROP TABLE tags; --`;
    expect(await review.ok("curate", "tag", "--ids", "W1", "W2", "--add", "Pilot", odd)).toMatchObject({
      added_count: 4,
    });
    const again = await review.data("curate tag", { ids: ["W1", "W3"], add: [" pilot "] });
    expect(again).toMatchObject({ count: 2, changed_count: 1, added_count: 1, removed_count: 0 });
    await review.data("curate tag", { ids: ["W2"], remove: ["PILOT"] });
    await review.data("curate tag", { ids: ["W3"], add: ["never"], preview: true });
    const { papers } = await review.data("read list", { fields: ["tags"], sort: "title" });
    expect(papers.map(({ tags }) => tags)).toEqual([[odd, "Pilot"], [odd], ["pilot"]]);
    await review.data("curate tag", { where: "tag:pilot", add: ["read"] });
    expect((await review.data("read list", { where: "tag:read" })).count).toBe(2);
    expect((await review.call("curate tag", { ids: ["W1"] })).exit_code).toBe(1);
    expect((await review.call("curate tag", { ids: ["W1"], add: ["a"], remove: ["A"] })).exit_code).toBe(1);
  });

  test("follow a paper through a merge, a split and a snapshot, with its fields and study", async () => {
    const review = await quickReview(range(1, 3).map((number) => work(number)));
    await review.ok("curate", "protocol", review.put("protocol.yaml", PROTOCOL));
    await review.data("curate tag", { ids: ["W1"], add: ["one"] });
    await review.data("curate tag", { ids: ["W2"], add: ["two"] });
    await set(review, "W2", "sites=3", "venue=Mires");
    await link(review, "W2 W3", "Fen trial");
    await review.data("curate merge", { ids: ["W1", "W2"] });
    const merged = { tags: ["one", "two"], extracted: { sites: 3 }, venue: "Mires", study: "Fen trial" };
    expect(await show(review, "W1")).toMatchObject(merged);
    await review.data("snapshot create", { name: "merged" });
    await review.data("curate split", { ids: ["W1"] });
    expect(await show(review, "W1")).toMatchObject({ tags: ["one"], venue: null, study: null });
    expect(await show(review, "W2")).toMatchObject({ ...merged, tags: ["two"] });
    await review.data("snapshot restore", { snapshot: "merged" });
    expect(await show(review, "W1")).toMatchObject(merged);
    await review.data("validate", { deep: true });
  });
});

test("a protocol's field is checked against its type, and a bad value changes nothing", async () => {
  const review = await quickReview([work(1)]);
  await review.ok("curate", "protocol", review.put("protocol.yaml", PROTOCOL));
  await set(review, "W1", "Design=Before after", "sites=12,5", "habitat=fen = mire");
  const extracted = { design: "before-after", sites: 12.5, habitat: "fen = mire" };
  for (const [bad, cause] of [
    ["sites=many", /sites takes a number/],
    ["sites=0x10", /sites takes a number/],
    ["sites=1,200", /1200 or 1\.200/],
    ["design=trail", /Did you mean trial/],
    ["site=2", /no field named site\. Did you mean sites/],
    ["year=soon", /four digits/],
    ["doi=fen", /doi cannot be "fen"/],
    ["type=artcle", /Did you mean article/],
    ["language=jp", /ja \(Japanese\)/],
    ["sites", /NAME=VALUE/],
  ]) {
    const { error } = await review.call("curate set", { ids: ["W1"], field: ["habitat=bog", bad] });
    expect(error.message).toMatch(cause);
  }
  expect((await show(review, "W1")).extracted).toEqual(extracted);
  await set(review, "W1", "sites=", "habitat= ");
  expect((await show(review, "W1")).extracted).toEqual({ design: "before-after" });
});

describe("a correction", () => {
  const WORKS = [work(1, { abstract: "Wrong text", cites: [2] }), work(2), work(3, { cites: [1, 2] })];
  const FIELDS = [
    "title=Moss after rewetting",
    "year=1999",
    "doi=https://doi.org/10.5555/RIGHT",
    "venue=Mires",
    "type=Journal Article; Review",
    "language=German",
    "abstract=Sphagnum returned.",
  ];
  const CORRECTED = {
    title: "Moss after rewetting",
    year: 1999,
    doi: "10.5555/right",
    venue: "Mires",
    type: "review",
    language: "de",
    abstract: "Sphagnum returned.",
  };

  test("reaches reads, networks and exports, survives imports, and can be withdrawn", async () => {
    const review = await quickReview(WORKS);
    await accept(review, "W1");
    await review.data("build");
    const before = await show(review, "W1");
    await set(review, "W1", ...FIELDS);

    const { id, curation_status, revision, references_id, cited_by_id } = before;
    const expected = { ...CORRECTED, id, curation_status, revision, references_id, cited_by_id };
    expect(await show(review, "10.5555/right")).toMatchObject(expected);
    expect((await review.data("read list", { text: "sphagnum", year: 1999 })).count).toBe(1);
    expect((await review.data("read list", { where: "abstract:sphagnum AND year:1999" })).count).toBe(1);
    expect((await review.data("read list", { text: "wrong text" })).count).toBe(0);
    expect((await review.data("status")).networks_cache_stale).toBe(true);
    await review.data("build");
    const readExport = async (input) => readFileSync((await review.data("export", input)).files_written[0], "utf8");
    expect(await readExport({ format: "graphml", kind: ["bibliographic_coupling"] })).toContain(CORRECTED.title);
    const ris = await readExport({ format: "ris", scope: "accepted" });
    for (const text of [CORRECTED.title, "1999", CORRECTED.doi, CORRECTED.abstract]) expect(ris).toContain(text);
    expect(ris).not.toContain("2020");

    const newer = jsonLines([{ ...WORKS[0], cited_by_count: 9 }]);
    await review.data("seed", { from_file: [review.put("newer.jsonl", newer)] });
    expect(await show(review, "W1")).toMatchObject({ ...expected, cited_by_count: 9 });
    await review.data("validate", { deep: true });

    await set(review, "W1", ...Object.keys(CORRECTED).map((field) => `${field}=`));
    expect(await show(review, "W1")).toMatchObject({
      title: before.title,
      year: 2020,
      abstract: "Wrong text",
      doi: before.doi,
    });
    await review.data("validate", { deep: true });
  });

  test("merges no papers and changes no decision, even where it makes two alike", async () => {
    const review = await quickReview(WORKS);
    await accept(review, "W1");
    await review.data("curate reject", { ids: ["W2"] });
    const { warnings } = await review.call("curate set", {
      ids: ["W2"],
      field: ["doi=10.5555/w1", "title=Fen study 1"],
    });
    expect(warnings.join()).toMatch(/also has the DOI 10.5555\/w1.*curate merge/);
    await review.data("seed", { from_file: [review.put("more.jsonl", jsonLines([work(4), WORKS[1]]))] });
    expect(await review.counts()).toEqual({ accepted: 1, rejected: 1, candidate: 2 });
    await review.data("validate", { deep: true });
  });
});

describe("studies", () => {
  test("are joined, named and taken apart, and each report keeps its decision", async () => {
    const review = await quickReview(
      range(1, 6).map((number) => work(number, { authors: [1], year: number < 3 ? 2010 : 2020 })),
    );
    await accept(review, "W1 W2 W3 W4 W6");
    await review.data("curate reject", { ids: ["W5"] });
    const list = async () =>
      (await review.data("read studies")).studies.map(({ name, reports }) => [name, listDois(reports).join()]);

    expect((await link(review, "W3 W1")).name).toBe("Author1 2010");
    expect((await link(review, "W1 W3")).changed).toBe(false);
    await link(review, "W4 W5", "Peat trial");
    expect(await list()).toEqual([
      ["Author1 2010", "w1,w3"],
      ["Author1 2010a", "w2"],
      ["Author1 2020", "w6"],
      ["Peat trial", "w4"],
    ]);

    expect(listDois((await link(review, "W3 W4")).reports)).toEqual(["w1", "w3", "w4", "w5"]);
    await link(review, "W6", "Peat trial");
    await review.ok("curate", "unlink", "--ids", "W1");
    expect([await studyOf(review, "W1"), await studyOf(review, "W5")]).toEqual([null, "Peat trial"]);
    expect(await review.ok("read", "studies")).toMatchObject({ count: 3, reports_count: 5 });
    expect(await review.counts()).toEqual({ accepted: 5, rejected: 1 });
    expect((await review.call("curate link", { ids: ["W1", "10.5555/w1"] })).exit_code).toBe(1);
  });

  test("are suggested by a registry number in the abstract, and for a preprint and its article", async () => {
    const alike = { title: "Rewetting restores moss cover on drained lowland fens", authors: [7, 8] };
    const review = await quickReview([
      work(1, { abstract: "Registered at ClinicalTrials.gov (NCT01234567)." }),
      work(2, { abstract: "Follow-up of nct 01234567, EudraCT 2012-001234-56." }),
      work(3, { abstract: "Trial NCT01234568 and number NCT012345678." }),
      work(4, { abstract: "See EUCTR2012-001234-56-DE." }),
      work(5, { ...alike, type: "preprint", year: 2019 }),
      work(6, alike),
    ]);
    const suggested = async () =>
      (await review.data("read studies")).suggested
        .map(({ reason, reports }) => `${listDois(reports)}: ${reason}`)
        .sort();
    expect(await suggested()).toEqual([
      "w1,w2: registry number NCT01234567",
      "w2,w4: registry number EUCTR2012-001234-56",
      "w5,w6: a preprint and its article",
    ]);
    await link(review, "W1 W2");
    await review.data("curate reject", { ids: ["W4"] });
    await review.data("curate split", { ids: ["W5", "W6"] });
    expect(await suggested()).toEqual(["w5,w6: a preprint and its article"]);
  });
});

test("--scope included is what PRISMA counts, and accepted keeps its meanings", async () => {
  const review = await quickReview(range(1, 5).map((number) => work(number, { cites: [9] })));
  const count = async (scope) => [
    (await review.data("export", { format: "ris", scope })).papers_exported,
    (await review.data("build", { scope, kind: ["bibliographic_coupling"] })).networks[0].nodes,
  ];
  expect((await review.call("export", { format: "ris", scope: "included" })).exit_code).toBe(2);
  await accept(review, "W1 W2 W3 W4");
  expect(await count("included")).toEqual([4, 4]);
  await accept(review, "W1 W2", "fulltext");
  expect((await review.data("read prisma")).flow.new_reports).toBe(2);
  expect(await count("included")).toEqual([2, 2]);
  expect(await count("accepted")).toEqual([4, 5]);
  expect(await review.dump({ scope: "included", stage: "fulltext" })).toHaveLength(2);
});
