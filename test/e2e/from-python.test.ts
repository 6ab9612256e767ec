import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { killWhenFileAppears } from "../support/kill.js";
import { FETCHED, pythonId, pythonParquet, pythonRow, pythonWorkspace } from "../support/python.js";
import { newReview } from "../support/review.js";
import { jsonLines, work } from "../support/works.js";

const decided = (action, decided_at, more) => ({ action, decided_by: "ines", decided_at, ...more });

const ROWS = [
  pythonRow(1, {
    curation_status: "accepted",
    events: [
      FETCHED,
      decided("accepted", "2025-03-04T10:00:00+00:00"),
      decided("rejected", "2025-03-03T10:00:00+00:00"),
    ],
    authors_raw: ["Mira Dask", "Petra Orlu"],
    authors_id: ["a1", "a2"],
    institutions_raw: ["Fen College", "Peat Institute"],
    institutions_id: ["I1", "I2"],
    authors_affiliations: ["Peat Institute (NL)"],
    references_id: ["W2", "W900"],
    references_doi: ["10.5555/w3", null],
  }),
  pythonRow(2, {
    curation_status: "rejected",
    events: [
      FETCHED,
      decided("rejected", "2025-03-03T11:00:00", { source: "filter:year:gte:2021", decided_by: "prisma_filter" }),
    ],
  }),
  pythonRow(3, {
    is_seed: false,
    events: [
      { action: "fetched", source: "chaining:forward", chaining_hop: 1, fetched_at: "2025-03-02T12:00:00+00:00" },
    ],
  }),
  pythonRow(4, { id: pythonId("tt", "bog oak|2020"), title: "Bog oak", doi: null, source_id: null, provenance: null }),
];
const LOG = [
  ["SEEDED", 1, "2025-03-01 09:00:01+00"],
  ["SEEDED", 2, "2025-03-02 09:00:00+00"],
  ["FORAGED", 2, "2025-03-02 12:00:01+00"],
];
const STANDING = { loop_state: "FORAGED", round: 2, counts_by_status: { accepted: 1, rejected: 1, candidate: 2 } };

const show = (review, id) => review.ok("read", "show", "--id", id);

describe("init in a workspace of the Python tool", () => {
  it("adopts papers, ids, decisions, provenance and state, and keeps the old files", async () => {
    const review = (await pythonWorkspace(ROWS, { log: LOG })).with({ env: { TZ: "Asia/Tokyo" } });
    const original = readFileSync(review.path("library.duckdb"));
    expect(await review.fails(5, "snapshot", "list")).toMatchObject({ subcode: "STORE_NOT_ADOPTED" });
    const plan = await review.ok("init", "--preview");
    expect(existsSync(plan.adopted.backup)).toBe(false);

    const { adopted, manifest } = await review.ok("init");
    expect(adopted).toEqual(plan.adopted);
    expect(manifest).toMatchObject({ name: "Fens", created_at: "2025-03-01T08:00:00+00:00" });
    expect(readFileSync(adopted.backup).equals(original)).toBe(true);
    expect(review.read("networks.backup-1/author_collab/network.graphml")).toBe("built by Python");
    expect(await review.ok("status")).toMatchObject(STANDING);
    const { papers } = await review.ok("read", "list");
    expect(papers.map(({ id, is_seed }) => [id, is_seed])).toEqual(ROWS.map(({ id, is_seed }) => [id, is_seed]).sort());

    expect(await show(review, "W1")).toMatchObject({
      authors_raw: ["Mira Dask", "Petra Orlu"],
      references_id: ["W2", "W900"],
      provenance: [
        { action: "fetched", equation_id: FETCHED.equation_id, fetched_at: "2025-03-01T09:00:00.123Z", round: 1 },
        { action: "rejected", decided_by: "ines", decided_at: "2025-03-03T10:00:00.000Z" },
        { action: "accepted", decided_by: "ines", decided_at: "2025-03-04T10:00:00.000Z" },
      ],
    });
    expect((await show(review, "W2")).provenance[1]).toMatchObject({
      source: "filter:year:gte:2021",
      decided_at: "2025-03-03T11:00:00.000Z",
    });
    expect((await show(review, "W3")).provenance).toMatchObject([
      { source: "chaining:forward", chaining_hop: 1, round: 2 },
    ]);
    expect((await review.ok("read", "stats", "--group-by", "country")).groups).toContainEqual({ key: "NL", count: 1 });
    await review.ok("validate");
    await review.fails(1, "init");
  });

  it("never pairs a name with an id by its position in a list, and lets --resolve fetch the true ones", async () => {
    const review = await pythonWorkspace(ROWS);
    await review.ok("init");
    expect((await show(review, "W1")).authors_id.join()).not.toMatch(/a[12]\b/i);
    await review.ok(
      "seed",
      "--resolve",
      "--source",
      review.put("works.jsonl", jsonLines([work(1, { authors: [2, 1] })])),
    );
    expect(await show(review, "W1")).toMatchObject({ authors_id: ["A2", "A1"], curation_status: "accepted" });
  });

  it("reads old layouts", async () => {
    const sql = "ALTER TABLE corpus RENAME source_id TO openalex_id; ALTER TABLE loop_state_log DROP round";
    const review = await pythonWorkspace(ROWS, { log: LOG, sql });
    await review.ok("init");
    expect(await review.ok("status")).toMatchObject(STANDING);
    expect((await show(review, "W3")).id).toBe(ROWS[2].id);
    const bare = await pythonWorkspace(ROWS, { sql: "DROP TABLE loop_state_log" });
    expect((await bare.ok("init")).adopted).toMatchObject({ total_papers: 4, state: "SEEDED", round: 1 });
  });

  it("adopts an empty workspace", async () => {
    const review = await pythonWorkspace([]);
    expect((await review.ok("init")).adopted).toMatchObject({ total_papers: 0, state: null, round: 0 });
    await review.ok("validate");
  });

  const unsaved = "UPDATE corpus SET curation_status = 'accepted' WHERE source_id = 'W3'";

  it("keeps what a killed run left in the write-ahead log", async () => {
    const review = await pythonWorkspace(ROWS, { log: LOG, unsaved });
    const wal = readFileSync(review.path("library.duckdb.wal"));
    const { adopted } = await review.ok("init");
    expect(adopted.accepted).toBe(2);
    expect(readFileSync(`${adopted.backup}.wal`).equals(wal)).toBe(true);
    expect(existsSync(review.path("library.duckdb.wal"))).toBe(false);
    await review.ok("validate");
  });

  it.each([/^\.library\.duckdb/, /^\.library\.backup/, /^library\.backup-1\.duckdb$/, /^networks\.backup/])(
    "loses nothing if killed when %s appears",
    async (moment) => {
      const review = await pythonWorkspace(ROWS, { log: LOG, unsaved });
      await killWhenFileAppears(review, review.root, moment, "init");
      if ((await review.b2g("status")).error?.subcode === "STORE_NOT_ADOPTED") await review.ok("init");
      expect(await review.ok("status")).toMatchObject({ ...STANDING, counts_by_status: { accepted: 2, rejected: 1 } });
    },
  );

  it("refuses a status that it does not know, and leaves the workspace as it was", async () => {
    const review = await pythonWorkspace([pythonRow(1, { curation_status: "maybe" })]);
    expect((await review.fails(2, "init")).message).toContain('"maybe"');
    expect((await review.fails(5, "status")).subcode).toBe("STORE_NOT_ADOPTED");
  });
});

describe("snapshot restore --from-corpus", () => {
  it("merges a corpus, and changes nothing the second time", async () => {
    const review = await newReview();
    const args = ["snapshot", "restore", "--from-corpus", await pythonParquet(ROWS)];
    const expected = { papers_loaded: 4, total_papers: 4, papers_added: 4, state: "FILTERED", round: 1 };
    expect(await review.ok(...args, "--preview")).toMatchObject(expected);
    const { corpus_hash } = await review.ok(...args);
    const history = (await show(review, "W1")).provenance;
    expect(await review.ok(...args)).toMatchObject({ ...expected, papers_added: 0, corpus_hash });
    expect((await show(review, "W1")).provenance).toEqual(history);
    await review.ok("validate");
  });

  it("keeps the later of two decisions, and says so", async () => {
    const review = await newReview({ works: [work(1), work(2)] });
    await review.ok("curate", "reject", "--ids", "W1");
    const { data, warnings } = await review.b2g("snapshot", "restore", "--from-corpus", await pythonParquet(ROWS));
    expect(data).toMatchObject({ papers_added: 2, total_papers: 4 });
    expect(warnings.join()).toContain("On 1 paper, the library's own decision");
    expect((await review.ok("status")).counts_by_status).toEqual({ rejected: 2, candidate: 2 });
  });

  it("still accepts a paper's former id, and never merges an accepted paper with a rejected one", async () => {
    const twin = { title: "The hydrology of northern fens", authors_raw: ["Petra Orlu"], source: "Fen Review" };
    const rows = [
      pythonRow(1, { id: pythonId("src", "W1") }),
      pythonRow(2, { ...twin, curation_status: "accepted" }),
      pythonRow(3, {
        ...twin,
        id: pythonId("tt", "the hydrology of northern fens|2020"),
        doi: null,
        source_id: null,
        curation_status: "rejected",
      }),
    ];
    const review = await newReview();
    await review.ok("snapshot", "restore", "--from-corpus", await pythonParquet(rows));
    expect((await show(review, rows[0].id)).doi).toBe("10.5555/w1");
    expect((await review.ok("status")).counts_by_status).toEqual({ accepted: 1, rejected: 1, candidate: 1 });
  });

  it("refuses what is not a corpus", async () => {
    const review = await newReview();
    const { snapshot_dir } = await review.ok("snapshot", "create");
    for (const path of [
      "absent.parquet",
      review.put("text.parquet", "id,title\n"),
      `${snapshot_dir}/tables/runs.parquet`,
      snapshot_dir,
    ]) {
      await review.fails(2, "snapshot", "restore", "--from-corpus", path);
    }
    expect((await review.ok("snapshot", "list")).count).toBe(1);
  });
});
