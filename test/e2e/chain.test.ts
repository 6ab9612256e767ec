import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { newReview } from "../support/review.js";
import { jsonLines, range, work } from "../support/works.js";

/** A review seeded with the first `seeds` of the works that its server has. */
async function seeded(works, seeds, options = {}) {
  const server = await startOpenAlex({ works, ...options });
  return { server, review: await newReview({ env: server.env, works: works.slice(0, seeds) }) };
}

async function candidates(review) {
  const { papers } = await review.ok("read", "list", "--candidates", "--fields", "source_id", "--limit", "all");
  return papers.map(({ source_id }) => Number(source_id.slice(1))).sort((a, b) => a - b);
}

// 1 and 2 are seeds. Backward: 1 → 11 → 21 and 2 → 11, 12. Forward: 1 ← 31 ← 41, and 1, 2 ← 32.
const web = [
  work(1, { cites: [2, 11], cited_by_count: 2 }),
  work(2, { cites: [11, 12], cited_by_count: 2 }),
  work(11, { cites: [21] }),
  work(12, { is_retracted: true }),
  work(21),
  work(31, { cites: [1], cited_by_count: 9, year: 2021 }),
  work(32, { cites: [1, 2, 11], year: 2024 }),
  work(41, { cites: [31] }),
];

describe("which papers a chain reaches", () => {
  test("it follows both directions, records each paper's provenance, and passes through library papers at depth 2", async () => {
    const { server, review } = await seeded(web, 2);
    const preview = await review.ok("chain", "--preview");
    expect(preview).toMatchObject({ origins: 2, by_direction: { backward: 2, forward: 4 }, capped_by_max: false });
    expect(server.usage.requests).toBe(0);

    const data = await review.ok("chain");
    expect(data).toMatchObject({
      origins: 2,
      candidates_found: 4,
      new_candidates: 4,
      total_papers: 6,
      truncated: false,
    });
    expect(data).toMatchObject({ loop_state: "FORAGED", round: 1, usage: { credits: { value: 2 } } });
    const byScent = await review.ok("read", "list", "--candidates", "--sort", "scent", "--fields", "id,scent");
    expect(data.ranking_preview).toMatchObject(byScent.papers.map(({ id, scent }) => ({ id, scent })));
    expect(data.ranking_preview.filter((paper) => paper.is_retracted)).toHaveLength(1);

    await review.ok("curate", "accept", "--ids", "W32");
    const deeper = await review.ok("chain", "--from", "seeds", "--depth", "2");
    expect(await candidates(review)).toEqual([11, 12, 21, 31, 32, 41]);
    expect(deeper.saturation.rounds).toMatchObject([
      { iteration: 1, new_candidates: 4, accepted: 1, undecided: 3, capped: false },
      { iteration: 2, new_candidates: 2, accepted: 0 },
    ]);
    const [cited, far] = [
      await review.ok("read", "show", "--id", "W11"),
      await review.ok("read", "show", "--id", "W21"),
    ];
    expect(cited.provenance).toMatchObject([
      { direction: "backward", chaining_hop: 1, round: 1, origins: { length: 2 } },
    ]);
    expect(far.provenance).toMatchObject([{ direction: "backward", chaining_hop: 2, origins: [cited.id] }]);
    await review.ok("validate");
  });

  test("a repeat that finds nothing does not count as a round, in saturation or in PRISMA", async () => {
    const { review } = await seeded(web, 2);
    const { saturation } = await review.ok("chain");
    const report = await review.ok("read", "prisma");
    const { data, warnings } = await review.b2g("chain");
    expect([data.saturation, warnings.join()]).toEqual([saturation, expect.stringContaining("not counted again")]);
    expect(await review.ok("read", "prisma")).toEqual(report);
    expect((await review.ok("chain", "--ids", "W2")).saturation.rounds).toMatchObject([{}, { new_candidates: 0 }]);
  });

  test("it starts from the accepted papers once there are any, and never from a rejected one", async () => {
    const { review } = await seeded(web, 2);
    await review.ok("curate", "reject", "--ids", "W2");
    const refused = await review.b2g("chain", "--ids", "W2");
    expect([refused.data.origins, refused.warnings.join()]).toEqual([0, expect.stringContaining("rejected")]);
    await review.ok("chain", "--direction", "backward", "--depth", "3");
    expect(await candidates(review)).toEqual([11, 21]);
    await review.ok("curate", "accept", "--ids", "W11");
    expect((await review.ok("chain", "--direction", "forward")).origins).toBe(1);
    expect(await candidates(review)).toEqual([11, 21, 32]);
  });

  test("local works give the same library as the API, and a work missing from them is not marked as deleted", async () => {
    const { review } = await seeded(web, 2);
    const partial = review.put("part.jsonl", jsonLines(web.filter(({ id }) => !id.endsWith("W12"))));
    expect(await review.ok("chain", "--source", partial)).toMatchObject({ not_found: ["W12"], usage: { requests: 0 } });
    expect((await review.ok("chain")).new_candidates).toBe(1);

    const { review: direct } = await seeded(web, 2);
    await direct.ok("chain");
    expect((await review.ok("status")).corpus_hash).toBe((await direct.ok("status")).corpus_hash);
  });

  test("papers from a file are resolved first, and are not found again as candidates", async () => {
    const { review } = await seeded(web, 1);
    await review.seed("title,year,doi\nFen study 2,2020,10.5555/w2\nFen study 31,2021,10.5555/w31\n", "sheet.csv");
    expect(await review.ok("chain", "--ids", "W1", "10.5555/w2")).toMatchObject({
      candidates_found: 3,
      total_papers: 6,
    });
    expect(await review.ok("read", "show", "--id", "W31")).toMatchObject({ is_seed: true, doi: "10.5555/w31" });
  });

  test("the example needs no server", async () => {
    const review = await newReview({ example: true });
    await review.ok("seed", "--equation", "moonlight");
    expect((await review.ok("chain")).new_candidates).toBeGreaterThan(50);
  });
});

describe("limits", () => {
  test("the caps keep the most relevant papers and the most cited citers, and are reported", async () => {
    const { review } = await seeded(web, 2);
    const { data, warnings } = await review.b2g("chain", "--max-candidates", "1");
    expect(data).toMatchObject({
      candidates_found: 4,
      new_candidates: 1,
      truncated: true,
      saturation: { rounds: [{ capped: true }] },
    });
    expect([await candidates(review), warnings.join()]).toEqual([
      [32],
      expect.stringContaining("--max-candidates all"),
    ]);

    const citers = await review.b2g("chain", "--ids", "W1", "--direction", "forward", "--max-citing", "1");
    expect([citers.data.truncated, citers.warnings.join()]).toEqual([
      true,
      expect.stringContaining("--max-citing all"),
    ]);
    expect(await candidates(review)).toEqual([31, 32]);
  });

  test("--since monitors, and never uses saved replies", async () => {
    const { server, review } = await seeded(web, 2);
    const since = ["chain", "--since", "2022-01-01"];
    expect(await review.ok(...since)).toMatchObject({
      direction: "forward",
      loop_state: "MONITORED",
      new_candidates: 1,
    });
    server.options.works = [...web, work(33, { cites: [2], year: 2025 })];
    await review.ok(...since);
    expect(await candidates(review)).toEqual([32, 33]);

    await review.fails(1, "chain", "--since", "2022-02-30");
    await review.fails(1, ...since, "--direction", "backward");
    await (await newReview()).fails(2, ...since);
  });

  test("an unfinished run keeps the date first computed from a relative --since", async () => {
    const { server, review } = await seeded(web, 2, { fault: faults.dailyBudget });
    await review.fails(4, "chain", "--since", "1m");
    const [folder] = readdirSync(review.path("cache"));
    const note = JSON.parse(review.read("cache", folder, "unfinished.json"));
    review.put(`cache/${folder}/unfinished.json`, JSON.stringify({ ...note, started_at: "2024-03-31T12:00:00Z" }));
    server.options.fault = undefined;
    expect(await review.ok("chain", "--since", "1m")).toMatchObject({ since: "2024-03-01", new_candidates: 1 });
  });
});

describe("merged, deleted and overlapping references", () => {
  test("a merged reference becomes an alias, and a deleted one is reported and remembered", async () => {
    const works = [work(1, { cites: [2, 3, 4] }), work(2), work(9)];
    const { server, review } = await seeded(works, 1, { merged: { W3: "W9" }, silentMerges: true });
    expect(await review.ok("chain", "--direction", "backward")).toMatchObject({ new_candidates: 2, not_found: ["W4"] });
    expect((await review.ok("read", "show", "--id", "W3")).source_id).toBe("W9");
    expect((await review.ok("build", "--kind", "citation")).networks).toMatchObject([{ nodes: 3, edges: 2 }]);
    await review.ok("validate");

    const asked = server.usage.requests;
    expect(await review.ok("chain", "--direction", "backward")).toMatchObject({
      not_found: ["W4"],
      usage: { reused: 0 },
    });
    expect(server.usage.requests).toBe(asked);

    const previewed = async (...flags) => (await review.ok("chain", "--preview", ...flags)).by_direction.backward;
    expect([await previewed(), await previewed("--refresh")]).toEqual([0, 1]);
  });

  test.each([
    ["the survivor", "W4"],
    ["the first id", "W3"],
  ])("an id that is merged twice leads to the final id, when asked for by %s", async (_, asked) => {
    const { server, review } = await seeded([work(1, { cites: [3] }), work(2, { cites: [3] }), work(4)], 2, {
      merged: { W3: "W4" },
    });
    await review.ok("seed", "--resolve");
    Object.assign(server.options, { works: [work(9)], merged: { W3: "W9", W4: "W9" } });
    await review.ok("seed", "--ids", asked, "--refresh");
    for (const id of ["W3", "W4"]) expect((await review.ok("read", "show", "--id", id)).source_id).toBe("W9");
    expect((await review.ok("build", "--kind", "citation")).networks).toMatchObject([{ nodes: 3, edges: 2 }]);
    await review.ok("validate");
  });

  test("starting papers that OpenAlex lacks do not use up the look-ups that a merged reference needs", async () => {
    const { review } = await seeded([work(1, { cites: [2, 3] }), work(2), work(9)], 1, {
      merged: { W3: "W9" },
      silentMerges: true,
    });
    const lost = range(1, 101).map((n) => `Lost ${n.toString(36)} report,${1900 + n},10.5555/lost${n}\n`);
    await review.seed(`title,year,doi\n${lost.join("")}`, "lost.csv");
    expect(await review.ok("chain", "--direction", "backward")).toMatchObject({
      not_found: { length: 50 },
      unchecked: 51,
    });
    expect(await candidates(review)).toEqual([2, 9]);
  });

  test("overlapping reference lists past 100 ids add up, also after a page kept failing", async () => {
    const seeds = [work(1, { cites: range(1001, 1130) }), work(2, { cites: range(1101, 1205) }), work(3)];
    const fault = (_, url) => url.search.includes("W1205") && faults.html500();
    const { server, review } = await seeded([...seeds, ...range(1001, 1205).map((n) => work(n))], 3, { fault });
    await review.fails(4, "chain", "--direction", "backward");
    expect(await review.ok("status")).toMatchObject({
      total_papers: 3,
      loop_state: "SEEDED",
      unfinished_runs: [{ saved_replies: 2, resume_command: "b2g chain --direction backward" }],
    });

    server.options.fault = undefined;
    const data = await review.ok("chain", "--direction", "backward");
    expect(data).toMatchObject({
      links_followed: 235,
      candidates_found: 205,
      new_candidates: 205,
      origins_without_references: 1,
    });
    expect([data.usage.requests, server.usage.credits]).toEqual([1, 3]);
  });
});

test("with no paper to start from, the chain and its preview say why", async () => {
  const { review } = await seeded(web, 2);
  await review.ok("curate", "reject", "--ids", "W1", "W2");
  expect((await review.ok("chain", "--preview")).warnings).toEqual([expect.stringMatching(/^Every seed is rejected/)]);
  const { data, warnings } = await review.b2g("chain");
  expect([data.next_command, warnings.join()]).toEqual(["b2g seed --help", expect.stringContaining("curate reset")]);
});
