// Each row of the table gives lines of {work, seconds, megabytes?, against?: {name, seconds}, ratio?, memory?, holds?, note?}.
// `ratio` and `memory` are the targets; `holds` is any further condition.
import { b2g, compareWithBareNode, here, median, medianOf, timed } from "./measure.mjs";
import { NEAR_COPY_ROWS } from "./near-copies.mjs";
import { RANKING_ROWS } from "./ranking.mjs";
import { REPORT_ROWS } from "./report.mjs";
import { measureScreeningPage } from "./screening-page.mjs";
import { fictionalWorks, withHub, withManyAuthors } from "./works.mjs";
import { WRITING_ROWS } from "./writing.mjs";

const GIGABYTE = 1024;
const TURNS = 11;
const count = (n) => n.toLocaleString("en-US");

const describePhases = ({ seconds, writing, cpu }) =>
  `writing ${writing.toFixed(1)} s, the rest ${(seconds - writing).toFixed(1)} s; ${cpu.toFixed(1)} s of processor time`;

/** Compares a build with the Python baseline. Its node and edge counts before pruning must equal the baseline's. */
function compareWithBaseline(ours, baseline) {
  if (!baseline) return { ...ours, note: `${describePhases(ours)}; no baseline` };
  const holds = baseline.networks.every(({ kind, nodes, edges }) => {
    const { pruned, ...kept } = ours.data.networks.find((network) => network.kind === kind);
    return nodes === (pruned?.nodes_total ?? kept.nodes) && edges === (pruned?.edges_total ?? kept.edges);
  });
  const against = { name: `scipy and igraph (${count(Math.round(baseline.megabytes))} MB)`, seconds: baseline.seconds };
  return {
    ...ours,
    against,
    holds,
    note: `${describePhases(ours)}; ${holds ? "the same" : "different"} node and edge counts`,
  };
}

function timeShortCall(work, ratio, argsAt) {
  const { seconds, bare } = compareWithBareNode(argsAt, TURNS);
  return { work, seconds, against: { name: "`node -e 0`", seconds: bare }, ratio };
}

function timeShortCallInWorkspace(workspace, papers, ratio, args) {
  const work = `\`${args.filter((word) => !word.includes(":")).join(" ")}\`, ${count(papers)} papers`;
  return timeShortCall(work, ratio, () => ["--json", "--workspace", workspace, ...args]);
}

const listIds = (workspace, limit, offset = 0) =>
  b2g(workspace, ["read", "list", "--limit", limit, "--offset", offset]).data.papers.map(({ id }) => id);

function measurePruning(fixtures, work, name, works, kind) {
  const run = fixtures.build(fixtures.seed(fixtures.file(name, "jsonl", works)).workspace);
  const { edges, pruned } = run.data.networks.find((network) => network.kind === kind);
  const note = pruned ? `kept ${count(edges)} of ${count(pruned.edges_total)} links` : "nothing pruned";
  return { ...run, work, memory: GIGABYTE, holds: run.warnings.some((warning) => warning.includes("pruned")), note };
}

/** The benchmarks, ordered so that later ones reuse the libraries and builds of earlier ones. */
export const ROWS = {
  exact(fixtures, { small }) {
    const { workspace } = fixtures.library(small);
    const ours = medianOf(3, () => fixtures.build(workspace, "--max-edges", "all", "--max-nodes", "all"));
    const baseline = fixtures.python && medianOf(3, () => fixtures.baseline(small));
    const work = `\`build --max-edges all --max-nodes all\`, ${count(small)} papers`;
    return [{ work, ...compareWithBaseline(ours, baseline), ratio: 0.4 }];
  },

  seed(fixtures, { small, large }) {
    const parsing = timed(process.execPath, [here("parse-lines.mjs"), fixtures.works(large)]);
    const ours = { ...fixtures.library(large), work: `\`seed --from-file\`, ${count(large)} works` };
    const note = `${ours.cpu.toFixed(1)} s of processor time`;
    return [
      { ...ours, against: { name: "reading and `JSON.parse`", ...parsing }, ratio: 2, memory: GIGABYTE, note },
      { ...ours, against: { name: `${count(small)} works`, seconds: fixtures.library(small).seconds }, ratio: 12 },
    ];
  },

  build(fixtures, { large }) {
    const ours = compareWithBaseline(fixtures.built(large), fixtures.baseline(large));
    return [{ work: `\`build\`, ${count(large)} papers`, ...ours, ratio: 0.07, memory: GIGABYTE }];
  },

  ...REPORT_ROWS,

  ...WRITING_ROWS,

  ...NEAR_COPY_ROWS,

  read(fixtures, { large }) {
    const { workspace } = fixtures.library(large);
    fixtures.built(large);
    return [
      timeShortCallInWorkspace(workspace, large, 5, ["status"]),
      timeShortCallInWorkspace(workspace, large, 5, ["read", "show", "--id", ...listIds(workspace, 1, large >> 1)]),
      timeShortCallInWorkspace(workspace, large, 5, ["read", "list", "--limit", "20"]),
      timeShortCallInWorkspace(workspace, large, 10, ["read", "top"]),
    ];
  },

  ...RANKING_ROWS,

  curate(fixtures, { large }) {
    const { workspace } = fixtures.library(large);
    const ids = listIds(workspace, 200);
    const accepting = ["--json", "--workspace", workspace, "curate", "accept", "--ids"];
    return [
      timeShortCall(`\`curate accept\` of one of ${count(large)} papers`, 10, (turn) => [...accepting, ids[turn]]),
    ];
  },

  where(fixtures, { large }) {
    const { workspace } = fixtures.library(large);
    const [{ abstract }] = b2g(workspace, [
      "read",
      "list",
      "--fields",
      "abstract",
      "--where",
      "has:abstract",
      "--limit",
      1,
    ]).data.papers;
    const [first, second, third] = abstract.match(/\p{L}{6,}/gu);
    return [first, `${second} AND NOT ${third.slice(0, -1)}*`].map((words) => {
      const args = ["read", "list", "--where", words, "--limit", "20"];
      const note = `${count(b2g(workspace, args).data.count)} papers match`;
      return { ...timeShortCallInWorkspace(workspace, large, 15, args), note };
    });
  },

  add(fixtures, { large }) {
    const { workspace } = fixtures.library(large);
    const files = [];
    let skipped = 0;
    for (const work of fictionalWorks(large + TURNS))
      if (++skipped > large) files.push(fixtures.file(`one-more-${files.length}`, "jsonl", [work]));
    const seeding = (turn) => ["--json", "--workspace", workspace, "seed", "--from-file", files[turn]];
    return [timeShortCall(`\`seed --from-file\` of one work into ${count(large)} papers`, 20, seeding)];
  },

  start: () => [
    timeShortCall("`--help`", 2.5, () => ["--help"]),
    timeShortCall("`schema`", 2.5, () => ["schema", "--json"]),
  ],

  hubs(fixtures, { small }) {
    const citing = withHub(fictionalWorks(2 * small));
    const crowded = withManyAuthors(fictionalWorks(100), 3000);
    return [
      measurePruning(
        fixtures,
        `\`build\`, ${count(2 * small)} papers that all cite one work`,
        "hub",
        citing,
        "bibliographic_coupling",
      ),
      measurePruning(fixtures, "`build`, one paper with 3,000 authors", "crowd", crowded, "author_collab"),
    ];
  },

  page: measureScreeningPage,

  wos(fixtures, { wosFile, bibliometrixSeconds }) {
    const bare = [];
    const ours = medianOf(5, () => {
      bare.push(timed(process.execPath, ["-e", "0"]), timed(process.execPath, ["-e", "0"]));
      const seed = fixtures.seed(wosFile ?? fixtures.works(500, "wos"));
      const build = b2g(seed.workspace, ["build"]);
      return {
        work: `\`seed\` and \`build\`, ${count(seed.data.records_read)} ${wosFile ? "" : "fictional "}WoS records`,
        seconds: seed.seconds + build.seconds,
        megabytes: Math.max(seed.megabytes, build.megabytes),
        note: `seed ${seed.seconds.toFixed(2)} s, build ${build.seconds.toFixed(2)} s`,
      };
    });
    const lines = [{ ...ours, against: { name: "`node -e 0`", seconds: median(bare).seconds }, ratio: 35 }];
    if (!bibliometrixSeconds) return lines;
    return [...lines, { ...ours, against: { name: "bibliometrix, as given", seconds: bibliometrixSeconds } }];
  },

  ris(fixtures, { large }) {
    const [few, many] = [large / 20, large / 2].map((records) => fixtures.seed(fixtures.works(records, "ris")));
    const against = { name: `${count(large / 20)} records`, seconds: few.seconds };
    return [{ ...many, work: `\`seed --from-file\`, ${count(large / 2)} RIS records`, against, ratio: 12 }];
  },

  million(fixtures, { large }) {
    const importAndBuild = (papers) => {
      const [seed, build] = [fixtures.library(papers), fixtures.built(papers)];
      const describe = (run) => `${run.seconds.toFixed(0)} s, ${count(Math.round(run.megabytes))} MB`;
      return {
        seconds: seed.seconds + build.seconds,
        megabytes: Math.max(seed.megabytes, build.megabytes),
        note: `seed ${describe(seed)}; build ${describe(build)}`,
      };
    };
    const against = { name: `${count(large)} works`, seconds: importAndBuild(large).seconds };
    const work = `\`seed\` and \`build\`, ${count(10 * large)} works`;
    return [{ work, ...importAndBuild(10 * large), against, ratio: 12, memory: 6 * GIGABYTE }];
  },
};

/** The rows that run only when they are named. */
export const ON_REQUEST = ["million"];
