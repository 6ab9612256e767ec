import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { newReview } from "../support/review.js";
import { jsonLines, work } from "../support/works.js";

const idOf = (prefix, key) => `${prefix}:${createHash("sha256").update(key).digest("hex").slice(0, 16)}`;

const WORKS = [
  work(1, {
    title: "Moss clocks",
    year: 2011,
    authors: [1, 2],
    keywords: ["Moss"],
    cited_by_count: 9,
    abstract: "We date Sphagnum",
  }),
  work(2, {
    title: "Écologie of reed beds",
    year: 2014,
    authors: [1],
    cites: [1, 2, 77],
    cited_by_count: 30,
    keywords: ["moss", "Reed"],
  }),
  work(3, {
    title: "Cold fens",
    year: null,
    doi: null,
    cites: [1, 77, 78],
    is_retracted: true,
    ids: { pmid: "https://pubmed.ncbi.nlm.nih.gov/42" },
  }),
];

describe("reading", () => {
  let review = null;
  const titles = async (...args) => (await review.ok("read", "list", ...args)).papers.map(({ title }) => title);
  beforeAll(async () => {
    review = await newReview({ works: WORKS });
    await review.ok("curate", "accept", "--ids", "W1", "--by", "ana", "--reason", "on topic");
  });

  test("status counts", async () => {
    expect(await review.ok("status")).toMatchObject({
      loop_state: "SEEDED",
      round: 1,
      total_papers: 3,
      counts_by_status: { accepted: 1, candidate: 2 },
      referenced_not_fetched: 2,
      coverage: { doi: 0.6667, abstract: 0.3333, references: 0.6667 },
      next_best_action: "chain",
    });
  });

  test("list is in id order, with five fields, and flags a retraction", async () => {
    const { papers, count } = await review.ok("read", "list");
    expect(count).toBe(3);
    expect(papers.map(({ id }) => id)).toEqual(
      [idOf("doi", "10.5555/w1"), idOf("doi", "10.5555/w2"), idOf("src", "W3")].sort(),
    );
    expect(papers[2]).toEqual({
      id: idOf("src", "W3"),
      title: "Cold fens",
      year: null,
      curation_status: "candidate",
      is_seed: true,
      is_retracted: true,
    });
  });

  test("list filters, sorts and pages", async () => {
    expect(await titles("--query", "ECOLOGIE")).toEqual(["Écologie of reed beds"]);
    expect(await titles("--query", "%")).toEqual([]);
    expect(await titles("--text", "sphagnum")).toEqual(["Moss clocks"]);
    expect(await titles("--text", "moss", "--sort", "year")).toEqual(["Écologie of reed beds", "Moss clocks"]);
    expect(await titles("--sort", "title", "--status", "candidate")).toEqual(["Cold fens", "Écologie of reed beds"]);
    expect(await titles("--candidates")).toEqual([]);
    expect(
      await review.ok(
        "read",
        "list",
        "--sort",
        "citations",
        "--limit",
        1,
        "--offset",
        1,
        "--fields",
        "authors,records",
      ),
    ).toMatchObject({
      papers: [{ authors: ["Ada Author1", "Ada Author2"], records: [{ source: "works.jsonl", index: 1 }] }],
      count: 3,
      truncated: true,
      lifted_by: "--limit all",
    });
  });

  test.each(["W3", "https://openalex.org/w3", "42", "PMID:42", idOf("src", "W3")])("%s names a paper", async (name) => {
    expect((await review.ok("read", "show", "--id", name)).title).toBe("Cold fens");
  });

  test("show gives links and history; a paper does not cite itself", async () => {
    expect(await review.ok("read", "show", "--id", "doi:10.5555/W1")).toMatchObject({
      cited_by_id: ["W2", "W3"],
      authors_id: ["A1", "A2"],
      provenance: [
        { action: "seeded", round: 1 },
        { action: "accepted", decided_by: "ana", reason: "on topic", stage: "screening" },
      ],
    });
    expect((await review.ok("read", "show", "--id", "W2")).references_id).toEqual(["W1", "W77"]);
    expect((await review.fails(2, "read", "show", "--id", "W77")).code).toBe("DATA_ERROR");
  });

  test.each([
    [
      "year",
      [
        [2011, 1],
        [2014, 1],
        [null, 1],
      ],
    ],
    [
      "author",
      [
        ["Ada Author1", 2],
        ["Ada Author2", 1],
        [null, 1],
      ],
    ],
    [
      "keyword",
      [
        ["moss", 2],
        ["Reed", 1],
        [null, 1],
      ],
    ],
    ["source", [["works.jsonl", 3]]],
    ["is_seed", [[true, 3]]],
  ])("stats by %s", async (by, groups) => {
    expect((await review.ok("read", "stats", "--group-by", by)).groups.map(({ key, count }) => [key, count])).toEqual(
      groups,
    );
  });

  test("the log has each committed command, and no read or refusal", async () => {
    await review.fails(2, "curate", "accept", "--ids", "W2", "W404");
    const { runs } = await review.ok("read", "log");
    expect(runs.map(({ command, actor }) => [command, actor])).toEqual([
      ["init", null],
      ["seed", null],
      ["curate accept", "ana"],
    ]);
    expect(runs[2].corpus_hash).toBe((await review.ok("status")).corpus_hash);
    expect(runs[2].corpus_hash).not.toBe(runs[1].corpus_hash);
  });
});

test("the same works give the same hash in any order and in any files; a repeat changes nothing", async () => {
  const [whole, pieces] = [await newReview({ works: WORKS }), await newReview()];
  await pieces.seed(gzipSync(jsonLines([WORKS[2], WORKS[1]])), "a.gz");
  await pieces.seed(JSON.stringify({ meta: {}, results: [WORKS[0]] }, null, 2), "b.json");
  const again = await pieces.seed(WORKS);
  expect(again).toMatchObject({ records_read: 3, papers_added: 0, duplicates: 3, round: 3, reseeded: true });
  expect((await pieces.ok("status")).corpus_hash).toBe((await whole.ok("status")).corpus_hash);
  expect((await pieces.ok("validate")).valid).toBe(true);
});

test("a paper that gains a DOI keeps its decision, and its former id still names it", async () => {
  const review = await newReview({ works: [work(3, { doi: null })] });
  await review.ok("curate", "reject", "--ids", "W3");
  await review.seed([work(3)], "later.jsonl");
  expect(await review.ok("read", "show", "--id", idOf("src", "W3"))).toMatchObject({
    id: idOf("doi", "10.5555/w3"),
    curation_status: "rejected",
  });
});

test("a DOI that two works share names neither", async () => {
  const doi = "10.5555/abstracts";
  const review = await newReview({
    works: [work(1, { doi, title: "Moss clocks in winter" }), work(2, { doi, title: "Counting reed warblers" })],
  });
  const { data, exit_code } = await review.b2g("curate", "accept", "--ids", doi);
  expect([exit_code, data.matches.length]).toEqual([2, 2]);
});
