import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { STAGES } from "../../src/domain/records/decision.js";
import { expectFlowToAddUp } from "../support/flow.js";
import { quickReview } from "../support/in-process.js";
import { named, risOf, textOf } from "../support/prisma.js";
import { jsonLines, work } from "../support/works.js";

// W1 to W12, where work n cites works n + 4 and n + 5.
const WORLD = Array.from({ length: 12 }, (_, at) =>
  work(at + 1, { year: 2000 + at, cites: [at + 5, at + 6].filter((cited) => cited <= 12) }),
);

describe("an export that is made again, with new citation counts", () => {
  const exported = (cited) =>
    `title,year,doi,cited by\n${[1, 2, 3].map((n) => `Fen study ${n},2020,10.5555/w${n},${cited}\n`).join("")}`;

  it.each([
    ["in a later call", [["may.csv"], ["june.csv"], ["june.csv"]]],
    ["in the same call", [["may.csv", "june.csv"]]],
  ])("updates the papers and is counted once, %s", async (_, calls) => {
    const review = await quickReview();
    review.put("may.csv", exported(4));
    review.put("june.csv", exported(9));
    for (const from_file of calls) await review.data("seed", { from_file });
    expect(await review.data("read prisma")).toMatchObject({
      flow: { database_results: 3, duplicates: 0, records_screened: 3 },
      searches: [{ hits: 3, records: 3 }],
    });
    expect(await review.data("read show", { id: "10.5555/w1" })).toMatchObject({
      cited_by_count: 9,
      is_seed: true,
      records: [{ index: 1 }],
    });
    await review.data("validate");
  });
});

describe("a review with two arms and three stages", () => {
  const AWKWARD = "No <control>, or; it's | unclear";
  let review = null;

  beforeAll(async () => {
    review = await quickReview();
    const source = review.put("world.jsonl", jsonLines(WORLD));
    const file = {
      from_file: [review.put("a.ris", risOf([1, 2, 3, 4, 5, 6]))],
      label: "Embase",
      searched_on: "2026-01-05",
    };
    await review.data("seed", file);
    await review.data("seed", { equation: '"study 1" OR "study 2"', max_results: 1, source });
    await review.data("seed", { resolve: true, source });
    // W2 and W3 cite W6, which is known, and W7 and W8; W5 cites W9 and W10.
    await review.data("chain", { ids: named([2, 3, 5]), direction: "backward", source });
    await review.data("seed", { ids: named([12]), source });
    await review.data("seed", file);
    await review.data("curate filter", { year_gte: 2001 });
    await review.data("curate reject", { ids: named([2, 7]) });
    await review.data("curate accept", { ids: named([3, 4, 5, 6, 8, 9, 12]), by: "ana" });
    await review.data("curate reject", { ids: named([3]), stage: "retrieval" });
    await review.data("curate reject", { ids: named([4]), stage: "fulltext", reason: AWKWARD });
    await review.data("curate reject", { ids: named([8]), stage: "fulltext" });
    await review.data("curate accept", { ids: named([5, 9, 12]), stage: "fulltext" });
  });

  it("has the counts of a hand calculation", async () => {
    const { flow, searches, included_at } = await review.ok("read", "prisma");
    expect(flow).toMatchObject({
      database_results: 7,
      duplicates: 1,
      excluded_automatic: 1,
      records_screened: 5,
      records_excluded: 1,
      records_pending: 0,
      dbr_sought_reports: 4,
      dbr_notretrieved_reports: 1,
      dbr_pending: 1,
      dbr_assessed: 2,
      dbr_excluded_reasons: [{ reason: AWKWARD, count: 1 }],
      citations_results: 5,
      other_duplicates: 1,
      other_records_excluded: 1,
      other_records_pending: 1,
      other_sought_reports: 3,
      other_assessed: 3,
      other_excluded: 1,
      new_reports: 3,
      new_studies: null,
    });
    expect(included_at).toBe("fulltext");
    expect(searches).toMatchObject([
      { kind: "file", source: "Embase", date: "2026-01-05", records: 6, capped: false },
      { kind: "equation", hits: 2, records: 1, cap: 1, capped: true },
      { kind: "chain", chain: { direction: "backward", new_candidates: 4, accepted: 1, unchecked: 0 } },
      { kind: "ids", records: 1 },
    ]);
    const { stdout } = await review.text("read", "prisma");
    expect(stdout).toMatch(/Records identified +7 +5\n +duplicates +1\n/);
    expect(stdout).toMatch(/Reports assessed +2 +3\n/);
  });

  it("is exported without a build, as a diagram, a table for R and an appendix", async () => {
    expect((await review.ok("export", "--format", "prisma")).files_written).toHaveLength(5);
    const diagram = textOf(review.read("exports/prisma.svg"));
    for (const words of [
      "Embase (n = 6)",
      `${AWKWARD} (n = 1)`,
      "Records identified (n = 5) Citation searching (n = 4)",
      "after removing 1 duplicate.",
      "included in review (n = 3)",
      "A cap cut 1 search",
    ])
      expect(diagram).toContain(words);

    const rows = parse(review.read("exports/prisma.csv"), { columns: true });
    expect(Object.keys(rows[0]).join()).toBe("data,node,box,description,boxtext,tooltips,url,n");
    expect(Object.fromEntries(rows.map(({ data, n }) => [data, n]))).toMatchObject({
      database_results: "7",
      citations_results: "5",
      dbr_excluded: "No <control> / or / it’s | unclear, 1",
      other_excluded: "No reason recorded, 1",
      new_studies: "NA",
      new_reports: "3",
    });

    const appendix = review.read("exports/prisma.md");
    for (const words of [
      '"study 1" OR "study 2"',
      "| Records identified | 7 | 5 |",
      "after removing 1 duplicate.",
      "| References unchecked |",
      "cut at 1 record",
      "2026-01-05",
      "| Directions | backward |",
      "| Fen study 5 | 10.5555/w5 | 1 |",
      "| screening | ana |",
      "it's \\| unclear",
    ])
      expect(appendix).toContain(words);
  });
});

describe("a review that only screens", () => {
  it("does not guess at the full-text stage", async () => {
    const review = await quickReview(WORLD.slice(0, 3));
    await review.data("curate accept", { ids: ["W1"] });
    expect((await review.data("read prisma")).flow).toMatchObject({
      records_pending: 2,
      dbr_sought_reports: null,
      dbr_excluded: null,
      new_reports: 1,
    });
    await review.data("export", { format: "prisma" });
    const diagram = textOf(review.read("exports/prisma.svg"));
    expect(diagram).toContain("Reports assessed for eligibility (not recorded)");
    expect(diagram).toContain("included means accepted at screening");
    expect(diagram).not.toContain("other methods");
  });
});

describe("any sequence of commands", () => {
  const some = (least, most) => fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { minLength: least, maxLength: most });
  const decision = fc.record({
    verb: fc.constantFrom("accept", "accept", "reject", "reject", "reset"),
    stage: fc.constantFrom(...STAGES),
    reason: fc.constantFrom(undefined, "In mice", "in mice", "Too small"),
    propose: fc.constantFrom(false, false, true),
  });
  const action = fc.record({
    name: fc.constantFrom(
      ..."file search ids resolve chain decide decide decide sheet sheet filter merge split snapshot restore".split(
        " ",
      ),
    ),
    numbers: some(2, 4),
    decision,
  });

  /** Papers are picked by position in the current library, so that most decisions name papers that exist. */
  async function held(review, numbers) {
    const { papers } = await review.data("read list", { fields: ["id"] });
    return numbers.map((number) => papers[number % papers.length].id);
  }

  const ACTIONS = {
    file: (review, { numbers }) => ["seed", { from_file: [review.put("found.ris", risOf(numbers))] }],
    search: (_, { numbers }) => [
      "seed",
      { equation: numbers.map((n) => `"study ${n}"`).join(" OR "), source: "world.jsonl" },
    ],
    ids: (_, { numbers }) => ["seed", { ids: named(numbers), source: "world.jsonl" }],
    resolve: () => ["seed", { resolve: true, source: "world.jsonl" }],
    chain: (_, { numbers }) => ["chain", { from: "both", max_candidates: numbers[0], source: "world.jsonl" }],
    decide: async (review, { numbers, decision: { verb, ...flags } }) => [
      `curate ${verb}`,
      { ids: await held(review, numbers), ...flags },
    ],
    async sheet(review, { numbers, decision: { stage, reason = "" } }) {
      const rows = (await held(review, numbers)).map((id, at) => `${id},${numbers[at] % 2},${reason}\n`);
      return ["curate apply", { csv: review.put("s.csv", `id,decision,reason\n${rows.join("")}`), stage }];
    },
    filter: (_, { numbers }) => ["curate filter", { year_gte: 1997 + numbers[0] }],
    merge: async (review, { numbers }) => ["curate merge", { ids: await held(review, numbers.slice(0, 2)) }],
    split: async (review, { numbers }) => ["curate split", { ids: await held(review, numbers.slice(0, 1)) }],
    snapshot: () => ["snapshot create", {}],
    async restore(review, { numbers }) {
      const { snapshots } = await review.data("snapshot list");
      return ["snapshot restore", { snapshot: snapshots[numbers[0] % snapshots.length].name }];
    },
  };

  it("leaves boxes that add up and agree with status", async () => {
    const succeeded = new Set();
    const property = fc.asyncProperty(fc.array(action, { minLength: 14, maxLength: 14 }), async (actions) => {
      const review = await quickReview(WORLD.slice(0, 3));
      review.put("world.jsonl", jsonLines(WORLD));
      await review.data("snapshot create");
      for (const step of [{ name: "file", numbers: [1, 2, 3, 4] }, ...actions]) {
        const [command, input] = await ACTIONS[step.name](review, step);
        const { ok, data, error } = await review.call(command, input);
        if (ok) succeeded.add(step.name);
        else expect(["DATA_ERROR", "USAGE_ERROR"], error.message).toContain(error.code);
        if (data.proposal) await review.data("curate approve", { proposal: [data.proposal.id], by: "ana" });
        const report = await review.data("read prisma");
        expectFlowToAddUp(report, await review.data("status"));
        if (!ok || !["file", "search", "ids", "sheet"].includes(step.name)) continue;
        await review.data(command, input);
        expect((await review.data("read prisma")).flow, `${command} again`).toEqual(report.flow);
      }
      await review.data("validate");
    });
    await fc.assert(property, { seed: 6, numRuns: 3, endOnFailure: true });
    expect([...succeeded].sort()).toEqual(Object.keys(ACTIONS).sort());
  }, 300_000);
});
