import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { scratch } from "../support/folders.js";
import { killWhenFileAppears } from "../support/kill.js";
import { inDuckDb } from "../support/python.js";
import { newReview, Review } from "../support/review.js";
import { jsonLines, work } from "../support/works.js";

const WORKS = [
  work(1, { cites: [2, 90, 91], authors: [1, 2], keywords: ["Peat"], abstract: "Fens hold water" }),
  work(2, { cites: [90, 91], authors: [2] }),
  work(3, { cites: [90], authors: [1, 3], doi: null }),
];

const template = new Review(scratch());
beforeAll(async () => {
  await template.ok("init");
  await template.seed(WORKS);
  await template.ok("curate", "accept", "--ids", "W1", "--by", "ines", "--reason", "on topic");
  await template.ok("snapshot", "create", "--name", "first");
});

/** Three papers, one of them accepted, and the snapshot `first`. The folder's name looks like a glob to DuckDB. */
function saved() {
  const root = join(scratch(), "it's year=2026 [1]");
  cpSync(template.root, root, { recursive: true });
  return new Review(root);
}

async function movedOn() {
  const review = saved();
  await review.seed([work(4, { cites: [90] }), work(3, { authors: [1, 3] })], "more.jsonl");
  await review.ok("curate", "reject", "--ids", "W1", "W4");
  return review;
}

const restore = (review, snapshot, ...flags) => review.ok("snapshot", "restore", "--snapshot", snapshot, ...flags);
const commands = async (review) => (await review.ok("read", "log")).runs.map(({ run, command }) => `${run} ${command}`);
const rowsOf = (path) =>
  inDuckDb(":memory:", async (duck) => (await duck.runAndReadAll("FROM read_parquet($1)", [path])).getRowObjectsJson());

async function contentOf(review) {
  const { loop_state, round, corpus_hash } = await review.ok("status");
  const { workspace: _, ...paper } = await review.ok("read", "show", "--id", "W1");
  return { loop_state, round, corpus_hash, paper };
}

describe("snapshot create", () => {
  it("writes a table of papers that other programs can read", async () => {
    const rows = await rowsOf(template.path("snapshots/first/corpus.parquet"));
    expect(rows).toHaveLength(3);
    const paper = rows.find(({ source_id }) => source_id === "W1");
    expect(paper).toMatchObject({
      title: "Fen study 1",
      curation_status: "accepted",
      reason: "on topic",
      decided_by: "ines",
      authors_raw: ["Ada Author1", "Ada Author2"],
      authors_id: ["A1", "A2"],
      references_id: ["W2", "W90", "W91"],
      references_doi: ["10.5555/w2", null, null],
    });
    expect(JSON.parse(paper.provenance).map(({ action }) => action)).toEqual(["seeded", "accepted"]);
  });

  it("has the Python tool's keys in its manifest", async () => {
    const review = saved();
    const source = review.put("world.jsonl", jsonLines([...WORKS, work(90, { year: 1980 })]));
    await review.ok("seed", "--equation", "fen", "--max-results", "1", "--source", source);
    await review.ok("chain", "--direction", "backward", "--source", source);
    await review.ok("curate", "filter", "--year-gte", "1990");
    await review.ok("snapshot", "create", "--name", "second");
    expect(JSON.parse(review.read("snapshots/second/manifest.json"))).toMatchObject({
      lib_version: expect.stringMatching(/^\d/),
      openalex_version: null,
      equations: [{ equation_id: "eq-2", query: "fen", translation_report: expect.any(Array) }],
      chaining: { depth: 1, max_candidates: null, direction: "backward" },
      preprocessors: [],
      filters: [{ name: "year_gte", criteria: "year >= 1990", count_before: 4, count_after: 3 }],
      enrichers: expect.any(Array),
    });
  });

  it("reports what its preview did, counting papers of every stage", async () => {
    const review = saved();
    await review.ok("curate", "accept", "--ids", "W2", "--stage", "fulltext");
    const { preview: _, ...foreseen } = await review.ok("snapshot", "create", "--name", "second", "--preview");
    const made = await review.ok("snapshot", "create", "--name", "second");
    expect(made).toMatchObject({ ...foreseen, created_at: expect.any(String) });
    expect(Object.keys(foreseen)).toEqual(expect.arrayContaining(["maturity", "schema_version", "state"]));
    expect(made.counts_by_status).toEqual({ accepted: 2, candidate: 1 });
    expect(made.maturity.empty_networks).toContain("keyword_cooccurrence");
    expect(made.maturity.empty_networks).not.toContain("bibliographic_coupling");
  });

  it("prints a restore command that cannot pick another snapshot of the same name", async () => {
    const { stdout } = await saved().text("snapshot", "create", "--name", "first", "--out-dir", ".");
    expect(stdout).toMatch(/--snapshot .*year=2026.*first/);
  });

  it("always makes a new folder", async () => {
    const review = saved();
    const made = await Promise.all([review.ok("snapshot", "create"), review.ok("snapshot", "create")]);
    expect(made[0].snapshot_dir).not.toBe(made[1].snapshot_dir);
    for (const name of ["first", "../out", ".hidden"]) await review.fails(1, "snapshot", "create", "--name", name);
    await review.ok("snapshot", "create", "--name", "third", "--preview");
    const { snapshots } = await review.ok("snapshot", "list");
    expect(snapshots.map(({ name }) => name).sort()).toEqual([...made.map(({ name }) => name).sort(), "first"]);
    expect(snapshots[0]).toMatchObject({ name: "first", total_papers: 3, state: "SEEDED", current: true });
  });

  it("leaves no partial snapshot when it is killed", async () => {
    const review = saved();
    await killWhenFileAppears(review, review.path("snapshots"), /b2g-tmp$/, "snapshot", "create", "--name", "second");
    const { data, warnings } = await review.b2g("snapshot", "list");
    expect(warnings.join()).not.toContain("damaged");
    for (const { name } of data.snapshots) await review.ok("snapshot", "diff", name);
    await review.ok("snapshot", "create");
    expect(readdirSync(review.path("snapshots")).filter((name) => name.startsWith("."))).toEqual([]);
  });
});

describe("snapshot diff", () => {
  it("lists the papers added, removed and decided, and follows a paper whose id changed", async () => {
    const review = await movedOn();
    const forward = await review.ok("snapshot", "diff", "first");
    expect(forward).toMatchObject({
      added: [{ title: "Fen study 4", status: "rejected" }],
      removed: [],
      decisions_changed: [{ title: "Fen study 1", from: "accepted", to: "rejected" }],
      updated: 1,
    });
    const { snapshot_dir } = await review.ok("snapshot", "create", "--out-dir", scratch());
    expect(await review.ok("snapshot", "diff", snapshot_dir, "first")).toMatchObject({
      added: [],
      removed: forward.added,
    });
    expect((await review.fails(2, "snapshot", "diff", "frist")).message).toContain("Did you mean first?");
  });

  it("lists a merge once, and its undoing as a split", async () => {
    const review = saved();
    const { id, merged_ids } = await review.ok("curate", "merge", "--ids", "W1", "W2");
    const regrouped = [{ id, ids: merged_ids.toSorted() }];
    const nothingElse = { added: [], removed: [], updated: 0 };
    expect(await review.ok("snapshot", "diff", "first")).toMatchObject({
      ...nothingElse,
      merged: regrouped,
      split: [],
      decisions_changed: [],
    });
    await review.ok("curate", "reject", "--ids", id);
    expect((await review.ok("snapshot", "diff", "first")).decisions_changed).toMatchObject([
      { id, from: "accepted", to: "rejected" },
    ]);
    await review.ok("snapshot", "create", "--name", "merged");
    await review.ok("curate", "split", "--ids", id);
    expect(await review.ok("snapshot", "diff", "merged")).toMatchObject({ ...nothingElse, split: regrouped });
    expect(await review.ok("snapshot", "diff", "first")).toMatchObject({ ...nothingElse, merged: [], split: [] });
    expect(await restore(review, "merged", "--preview")).toMatchObject({ papers_merged: 1, papers_split: 0 });
  });
});

describe("snapshot restore", () => {
  it("restores the library exactly, continues the log, and can be undone", async () => {
    const review = await movedOn();
    const later = await contentOf(review);
    const change = { papers_removed: 1, decisions_changed: 1, total_papers: 3, state: "SEEDED", round: 1 };
    expect(await restore(review, "first", "--preview")).toMatchObject(change);
    const { safety_snapshot, ...done } = await restore(review, "first");
    expect(done).toMatchObject(change);
    expect(await contentOf(review)).toEqual(await contentOf(template));
    expect((await commands(review)).slice(3)).toEqual([
      "4 snapshot create",
      "5 seed",
      "6 curate reject",
      "7 snapshot restore",
    ]);
    await review.ok("validate");
    await restore(review, safety_snapshot);
    expect(await contentOf(review)).toEqual(later);
  });

  it("fills a new workspace from a folder, log included", async () => {
    const review = await newReview();
    for (let times = 0; times < 2; times++) await restore(review, template.path("snapshots/first"));
    expect(await contentOf(review)).toEqual(await contentOf(template));
    expect(await commands(review)).toEqual([
      "1 init",
      "2 seed",
      "3 curate accept",
      "4 init",
      "5 snapshot restore",
      "6 snapshot restore",
    ]);
    await review.ok("validate");
    expect((await review.seed([work(4)])).total_papers).toBe(4);
  });

  it("never gives another library's decision a revision that this one has used", async () => {
    const review = await newReview({ works: WORKS });
    await review.ok("curate", "reject", "--ids", "W1");
    expect((await contentOf(review)).paper.revision).toBe(3);
    await restore(review, template.path("snapshots/first"));
    expect((await contentOf(review)).paper).toMatchObject({ curation_status: "accepted", revision: 6 });
    await review.ok("validate");
  });

  it("keeps a closed proposal closed, and does not let an older sheet undo it", async () => {
    const review = saved();
    const { proposal } = await review.ok("curate", "reject", "--ids", "W1", "--propose");
    await review.ok("curate", "approve", "--proposal", proposal.id, "--by", "ines");
    const { id, revision } = (await contentOf(review)).paper;
    await restore(review, "first");
    await review.fails(2, "curate", "approve", "--proposal", proposal.id, "--by", "ines");
    const sheet = review.put("sheet.csv", `id,decision,revision\n${id},rejected,${revision}\n`);
    expect((await review.ok("curate", "apply", sheet)).conflicts).toHaveLength(1);
    expect((await review.ok("status")).counts_by_status).toEqual({ accepted: 1, candidate: 2 });
  });

  it("rebuilds to the same bytes", async () => {
    const graphs = async (review) =>
      (await review.ok("build")).networks.map(({ graphml }) => readFileSync(graphml, "utf8"));
    const review = await newReview();
    await restore(review, template.path("snapshots/first"));
    const rebuilt = await graphs(review);
    expect(rebuilt.length).toBeGreaterThan(2);
    expect(rebuilt).toEqual(await graphs(saved()));
  });

  const edit = (name, change) => (folder) =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name))));
  const editManifest = (changes) =>
    edit("manifest.json", (text) => JSON.stringify({ ...JSON.parse(text), ...changes }));
  it.each([
    ["a flipped bit", "STORE_CORRUPT", edit("tables/decisions.parquet", (bytes) => bytes.fill(bytes[40] ^ 1, 40, 41))],
    ["a cut-off file", "STORE_CORRUPT", edit("corpus.parquet", (bytes) => bytes.subarray(0, 100))],
    ["a missing table", "STORE_CORRUPT", (folder) => rmSync(join(folder, "tables/records.parquet"))],
    ["a missing manifest", "STORE_CORRUPT", (folder) => rmSync(join(folder, "manifest.json"))],
    ["a manifest without checksums", "STORE_CORRUPT", editManifest({ files: {} })],
    ["another library's hash", "STORE_CORRUPT", editManifest({ corpus_hash: "0" })],
    ["a later format", "STORE_TOO_NEW", editManifest({ schema_version: "99" })],
  ])("refuses %s, and changes nothing", async (_, subcode, damage) => {
    const review = saved();
    damage(review.path("snapshots/first"));
    expect(await review.fails(5, "snapshot", "restore", "--snapshot", "first")).toMatchObject({ subcode });
    expect(readdirSync(review.path("snapshots"))).toEqual(["first"]);
    expect(await commands(review)).toHaveLength(4);
  });

  it("takes exactly one source", async () => {
    await template.fails(1, "snapshot", "restore");
    await template.fails(1, "snapshot", "restore", "--snapshot", "first", "--from-corpus", "corpus.parquet");
  });
});
