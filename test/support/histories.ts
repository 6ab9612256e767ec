/*
 * Random histories of imports, decisions, merges, splits and restores, checked after every step against the rule that
 * no command changes the decision on a paper that it was not asked about.
 *
 * Starting a command costs far more than its work, so many histories share a workspace and take each step together.
 * Each has its own pool of records, with titles and identifiers that no other history has.
 */
import { DuckDBInstance } from "@duckdb/node-api";
import { expect } from "vitest";
import { groupBy } from "../../src/domain/common/collections.js";
import { sha256 } from "../../src/domain/common/hash.js";
import { seededRandom, shuffle } from "../../src/domain/common/random.js";
import { expectFlowToAddUp } from "./flow.js";
import { quickReview } from "./in-process.js";
import { range } from "./works.js";

const STAGES = ["screening", "retrieval", "fulltext"];
const POOL_SIZE = 8;

/** Records that overlap in every way: by title, DOI and PMID, with years and authors missing or in conflict. */
function makePool(history, pick) {
  const word = (salt) =>
    sha256(`${history} ${salt}`)
      .slice(0, 12)
      .replace(/\d/g, (digit) => "ghijklmnop"[digit]);
  const long = `${word(1)} ${word(2)} and the water table of restored fens ${word(3)}`;
  const titles = pick([[long], [word(4)], [long, word(4)]]);
  return range(1, POOL_SIZE).map(() =>
    [
      pick(titles),
      pick([2020, 2020, 2020, 2021, ""]),
      pick(["", "", ...["a", "a", "b", "c"].map((letter) => `10.5555/h${history}${letter}`)]),
      pick(["", "", history * 10 + 1, history * 10 + 2]),
      pick(["", "Orlu P", "Orlu P", "Dask M"]),
    ].join(),
  );
}

/** Each paper's id, decision and search hits, read from the file by a connection of the test's own. */
async function readPapers(review) {
  const instance = await DuckDBInstance.create(review.path("library.duckdb"), { access_mode: "READ_ONLY" });
  const connection = await instance.connect();
  const result = await connection.runAndReadAll(`
    SELECT id, curation_status AS status, coalesce(stage, 'screening') AS stage,
      list_sort(list(name || ' ' || position)) AS hits
    FROM papers JOIN members USING (paper) JOIN sightings USING (record) JOIN searches USING (search) GROUP BY ALL ORDER BY id`);
  connection.closeSync();
  instance.closeSync();
  return result.getRowObjectsJS();
}

const state = ({ status, stage }) => `${status} at ${stage}`;
const isDecided = ({ status }) => status !== "candidate";
const isUntouched = (paper) => state(paper) === "candidate at screening";
const furthest = (papers) => papers.toSorted((a, b) => STAGES.indexOf(b.stage) - STAGES.indexOf(a.stage))[0];
const byHit = (papers) => new Map(papers.flatMap((paper) => paper.hits.map((hit) => [hit, paper])));
/** Ids aside, since a paper that shares its DOI with another gets a new id when that one changes. */
const describe = (papers) => papers.map((paper) => `${paper.hits} ${state(paper)}`).sort();

function checkImport(before, after, { data, warnings }) {
  const [was, now] = [byHit(before), byHit(after)];
  for (const paper of before.filter((one) => !isUntouched(one)))
    expect(new Set(paper.hits.map((hit) => now.get(hit))).size, `${paper.id} was split`).toBe(1);
  for (const paper of after) {
    const former = [...new Set(paper.hits.flatMap((hit) => was.get(hit) ?? []))];
    const decided = former.filter(isDecided);
    expect(new Set(decided.map(({ status }) => status)).size, `${paper.id} joins opposite decisions`).toBeLessThan(2);
    const expected = furthest(decided) ?? furthest(former);
    expect(state(paper), paper.id).toBe(expected ? state(expected) : "candidate at screening");
    if (decided.length === 0 || former.length === 1) continue;
    expect(data.decided_papers).toContainEqual(expect.objectContaining({ id: paper.id, change: "merged" }));
    expect(warnings.join()).toContain("decided paper");
  }
  // An import must not end the use of a stage, which would turn acceptances at screening into inclusions.
  expect(furthest(after).stage).toBe(furthest(before)?.stage ?? "screening");
}

/** Returns the papers that now hold the named papers' hits. All others must be as they were. */
function checkOthersUnchanged(before, after, named) {
  const hits = new Set(named.flatMap((paper) => paper.hits));
  const isNamed = (paper) => paper.hits.some((hit) => hits.has(hit));
  expect(describe(after.filter((paper) => !isNamed(paper)))).toEqual(
    describe(before.filter((paper) => !isNamed(paper))),
  );
  return after.filter(isNamed);
}

/** Runs `count` histories of `steps` steps. Returns how often each kind of event happened. */
export async function runHistories({ seed, count, steps }) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const review = await quickReview();
  const pools = range(1, count).map((history) => makePool(seed * 1000 + history, pick));
  const historyOfHit = new Map();
  const events = {};
  const snapshots = [];
  let papers = [];

  const note = (event, times = 1) => Object.assign(events, { [event]: (events[event] ?? 0) + times });
  const byHistory = () => [...groupBy(papers, ({ hits }) => historyOfHit.get(hits[0])).values()];
  const ids = (named) => named.map(({ id }) => id);
  async function run(command, input, check) {
    const envelope = await review.call(command, input);
    // Splitting papers that each have a single record is refused, and must change nothing.
    if (command !== "curate split" || envelope.exit_code !== 2) expect(envelope.error, command).toBeNull();
    const before = papers;
    papers = await readPapers(review);
    check(before, papers, envelope);
    return envelope.data;
  }

  const STEPS = {
    async import(step) {
      const name = `step-${step}.csv`;
      const rows = pools.flatMap((pool, history) => range(1, pick([1, 1, 2, 3])).map(() => [history, pick(pool)]));
      for (const [at, [history]] of rows.entries()) historyOfHit.set(`${name} ${at + 1}`, history);
      const file = review.put(name, `title,year,doi,pmid,authors\n${rows.map(([, row]) => row).join("\n")}\n`);
      const { decided_papers } = await run("seed", { from_file: [file], label: name }, checkImport);
      for (const { change } of decided_papers) note(change);
    },

    async decide() {
      const decisions = ["accept", "accept", "reject", "reset"].flatMap((verb) =>
        STAGES.map((stage) => `${verb} ${stage}`),
      );
      const some = shuffle(decisions, random).slice(0, 5);
      const chosen = papers.filter(() => random() < 0.6);
      for (const [decision, named] of groupBy(chosen, () => pick(some))) {
        const [verb, stage] = decision.split(" ");
        await run(`curate ${verb}`, { ids: ids(named), stage }, (before, after) =>
          expect(ids(checkOthersUnchanged(before, after, named)).sort()).toEqual(ids(named).sort()),
        );
        note("decisions", named.length);
      }
    },

    async merge() {
      // A merge makes one paper, so histories cannot share the command. Only some take one.
      for (const own of byHistory().filter(({ length }) => length > 1 && random() < Math.min(0.2, 40 / count))) {
        const named = shuffle(own, random).slice(0, 2);
        await run("curate merge", { ids: ids(named) }, (before, after) => {
          const [merged, ...more] = checkOthersUnchanged(before, after, named);
          expect([merged.hits.length, more]).toEqual([named[0].hits.length + named[1].hits.length, []]);
          expect((named.some(isDecided) ? named.filter(isDecided) : named).map(state)).toContain(state(merged));
        });
        note("merges");
      }
    },

    async split() {
      const named = byHistory().map(pick);
      const data = await run("curate split", { ids: ids(named) }, checkSplit(named));
      note("splits", data.split_ids?.length ?? 0);
    },

    async restore() {
      const { name, saved } = pick(snapshots);
      await run("snapshot restore", { snapshot: name }, (_, after) => expect(after).toEqual(saved));
      note("restores", count);
    },
  };

  const checkSplit = (named) => (before, after) => {
    const was = byHit(before);
    for (const part of checkOthersUnchanged(before, after, named))
      expect(new Set(part.hits.map((hit) => was.get(hit))).size, `${part.id} joins two papers`).toBe(1);
  };

  const kinds = ["import", "import", "import", "import", "decide", "decide", "merge", "split", "split", "restore"];
  const order = [
    "import",
    "decide",
    ...shuffle(
      range(0, steps - 3).map((at) => kinds[at % kinds.length]),
      random,
    ),
  ];
  for (const [step, kind] of order.entries()) {
    await STEPS[kind](step);
    await review.data("validate", { deep: true });
    const prisma = await review.data("read prisma");
    expectFlowToAddUp(prisma, await review.data("status"));
    const isIncluded = ({ status, stage }) =>
      status === "accepted" && (prisma.included_at === "screening" || stage === "fulltext");
    expect(prisma.flow.new_reports).toBe(papers.filter(isIncluded).length);
    if (step === 1 || random() < 0.2) {
      snapshots.push({ name: `after-${step}`, saved: papers });
      await review.data("snapshot create", { name: `after-${step}` });
    }
  }
  return events;
}
