// Each row of the table gives lines of {work, seconds, megabytes?, against?: {name, seconds}, ratio?, memory?, holds?, note?}.
// `ratio` and `memory` are the targets; `holds` is any further condition.
import { b2g, besideBareNode, here, medianOf, timed } from "./measure.mjs";
import { fictionalWorks, withCrowd, withHub } from "./works.mjs";

const GIGABYTE = 1024;
const TURNS = 11;
const count = (n) => n.toLocaleString("en-US");

const phases = ({ seconds, writing, cpu }) =>
  `writing ${writing.toFixed(1)} s, the rest ${(seconds - writing).toFixed(1)} s; ${cpu.toFixed(1)} s of processor time`;

/** Our sizes before pruning must be the baseline's. */
function besideBaseline(ours, baseline) {
  if (!baseline) return { ...ours, note: `${phases(ours)}; no baseline` };
  const holds = baseline.networks.every(({ kind, nodes, edges }) => {
    const { pruned, ...kept } = ours.data.networks.find((network) => network.kind === kind);
    return nodes === (pruned?.nodes_total ?? kept.nodes) && edges === (pruned?.edges_total ?? kept.edges);
  });
  const against = { name: `scipy and igraph (${count(Math.round(baseline.megabytes))} MB)`, seconds: baseline.seconds };
  return { ...ours, against, holds, note: `${phases(ours)}; ${holds ? "the same" : "different"} node and edge counts` };
}

function quick(work, ratio, argsAt) {
  const { seconds, bare } = besideBareNode(argsAt, TURNS);
  return { work, seconds, against: { name: "`node -e 0`", seconds: bare }, ratio };
}

function quickIn(workspace, papers, ratio, args) {
  const work = `\`${args.filter((word) => !word.includes(":")).join(" ")}\`, ${count(papers)} papers`;
  return quick(work, ratio, () => ["--json", "--workspace", workspace, ...args]);
}

const someIds = (workspace, limit, offset = 0) =>
  b2g(workspace, ["read", "list", "--limit", limit, "--offset", offset]).data.papers.map(({ id }) => id);

function pruning(shop, work, name, works, kind) {
  const run = shop.build(shop.seed(shop.file(name, "jsonl", works)).workspace);
  const { edges, pruned } = run.data.networks.find((network) => network.kind === kind);
  const note = pruned ? `kept ${count(edges)} of ${count(pruned.edges_total)} links` : "nothing pruned";
  return { ...run, work, memory: GIGABYTE, holds: run.warnings.some((warning) => warning.includes("pruned")), note };
}

/** In an order that lets the later rows use what the earlier ones made. */
export const ROWS = {
  exact(shop, { small }) {
    const { workspace } = shop.library(small);
    const ours = medianOf(3, () => shop.build(workspace, "--max-edges", "all", "--max-nodes", "all"));
    const baseline = shop.python && medianOf(3, () => shop.baseline(small));
    const work = `\`build --max-edges all --max-nodes all\`, ${count(small)} papers`;
    return [{ work, ...besideBaseline(ours, baseline), ratio: 0.5 }];
  },

  seed(shop, { small, large }) {
    const parsing = timed(process.execPath, [here("parse-lines.mjs"), shop.works(large)]);
    const ours = { ...shop.library(large), work: `\`seed --from-file\`, ${count(large)} works` };
    return [
      { ...ours, against: { name: "reading and `JSON.parse`", ...parsing }, ratio: 3, memory: 1.5 * GIGABYTE },
      { ...ours, against: { name: `${count(small)} works`, seconds: shop.library(small).seconds }, ratio: 12 },
    ];
  },

  build(shop, { large }) {
    const ours = besideBaseline(shop.built(large), shop.baseline(large));
    return [{ work: `\`build\`, ${count(large)} papers`, ...ours, ratio: 0.1, memory: 2 * GIGABYTE }];
  },

  read(shop, { large }) {
    const { workspace } = shop.library(large);
    shop.built(large);
    return [
      quickIn(workspace, large, 5, ["status"]),
      quickIn(workspace, large, 5, ["read", "show", "--id", ...someIds(workspace, 1, large >> 1)]),
      quickIn(workspace, large, 5, ["read", "list", "--limit", "20"]),
      quickIn(workspace, large, 10, ["read", "top"]),
    ];
  },

  curate(shop, { large }) {
    const { workspace } = shop.library(large);
    const ids = someIds(workspace, 200);
    const accepting = ["--json", "--workspace", workspace, "curate", "accept", "--ids"];
    const accept = quick(`\`curate accept\` of one of ${count(large)} papers`, 10, (turn) => [...accepting, ids[turn]]);
    b2g(workspace, ["curate", "accept", "--ids", ...ids]);
    const scent = quickIn(workspace, large, 50, ["read", "list", "--sort", "scent", "--limit", "100"]);
    return [accept, { ...scent, note: `${ids.length} accepted` }];
  },

  start: () => [quick("`--help`", 2.5, () => ["--help"]), quick("`schema`", 2.5, () => ["schema", "--json"])],

  hubs(shop, { small }) {
    const citing = withHub(fictionalWorks(2 * small));
    const crowded = withCrowd(fictionalWorks(100), 3000);
    return [
      pruning(
        shop,
        `\`build\`, ${count(2 * small)} papers that all cite one work`,
        "hub",
        citing,
        "bibliographic_coupling",
      ),
      pruning(shop, "`build`, one paper with 3,000 authors", "crowd", crowded, "author_collab"),
    ];
  },

  wos(shop, { wosFile, bibliometrixSeconds }) {
    const ours = medianOf(5, () => {
      const seed = shop.seed(wosFile ?? shop.works(500, "wos"));
      const build = b2g(seed.workspace, ["build"]);
      return {
        work: `\`seed\` and \`build\`, ${count(seed.data.records_read)} ${wosFile ? "" : "fictional "}WoS records`,
        seconds: seed.seconds + build.seconds,
        megabytes: Math.max(seed.megabytes, build.megabytes),
        note: `seed ${seed.seconds.toFixed(2)} s, build ${build.seconds.toFixed(2)} s`,
      };
    });
    const against = bibliometrixSeconds && { name: "bibliometrix, as given", seconds: bibliometrixSeconds };
    return [{ ...ours, against, ratio: 1 / 3 }];
  },

  ris(shop, { large }) {
    const [few, many] = [large / 20, large / 2].map((records) => shop.seed(shop.works(records, "ris")));
    const against = { name: `${count(large / 20)} records`, seconds: few.seconds };
    return [{ ...many, work: `\`seed --from-file\`, ${count(large / 2)} RIS records`, against, ratio: 12 }];
  },
};
