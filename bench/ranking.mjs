// The rows for the relevance score: how soon it finds the included papers, and how long ranking takes.
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { b2g, compareWithBareNode, here } from "./measure.mjs";

const STARTS = [0, 1, 2];
const TARGETS = { to95: 0.35, loss: 0.09 };
const count = (n) => n.toLocaleString("en-US");
const mean = (runs, key) => runs.reduce((sum, run) => sum + run[key], 0) / runs.length;

/** The simulation ranks hundreds of times, so it calls the ranking's code and not the binary. */
function loadSimulation(fixtures) {
  const outfile = fixtures.path("simulation.cjs");
  buildSync({ entryPoints: [here("simulation.ts")], bundle: true, platform: "node", outfile });
  return createRequire(import.meta.url)(outfile);
}

function summarizeRuns(runs) {
  const short = runs.filter(({ stoppedShort }) => stoppedShort).length;
  return (
    `to95 ${mean(runs, "to95").toFixed(3)}, loss ${mean(runs, "loss").toFixed(4)}; the stopping test stopped after ` +
    `${Math.round(100 * mean(runs, "readAtStop"))}% of the works, short of its recall in ${short} of ${runs.length} runs`
  );
}

/** Without rejections the score is a similarity, and with them a regression. */
function timeRanking(fixtures, papers, ratio, { rejects = true } = {}) {
  // The decisions go into a copy, so that they do not change what the other rows measure.
  const workspace = fixtures.copyLibrary(papers);
  const decided = Math.min(1000, papers / 5);
  const ids = b2g(workspace, ["read", "list", "--limit", decided]).data.papers.map(({ id }) => id);
  b2g(workspace, ["curate", "accept", "--ids", ...ids.filter((_, at) => at % 5 === 0)]);
  if (rejects) b2g(workspace, ["curate", "reject", "--ids", ...ids.filter((_, at) => at % 5 !== 0)]);
  const args = [
    "read",
    "list",
    "--status",
    "candidate",
    "--sort",
    "scent",
    "--fields",
    "id,scent,why",
    "--limit",
    "20",
  ];
  const { seconds, bare } = compareWithBareNode(() => ["--json", "--workspace", workspace, ...args], 5);
  return {
    work: `Ranking ${count(papers)} papers after ${rejects ? `${count(decided)} decisions` : `${count(decided / 5)} acceptances`}`,
    seconds,
    megabytes: b2g(workspace, args).megabytes,
    against: { name: "`node -e 0`", seconds: bare },
    ratio,
    memory: 1024,
  };
}

export const RANKING_ROWS = {
  ranking: (fixtures, { large }) => [
    timeRanking(fixtures, large / 20, 10),
    timeRanking(fixtures, large, 40),
    timeRanking(fixtures, large, 40, { rejects: false }),
  ],

  screening(fixtures, { reviewsFolder }) {
    if (!reviewsFolder) return [];
    const { readReview, screen, measureOrder } = loadSimulation(fixtures);
    const names = readdirSync(reviewsFolder).filter((name) => existsSync(join(reviewsFolder, name, "labels.csv")));
    const rows = names.sort().map((name) => {
      const began = performance.now();
      const review = readReview(join(reviewsFolder, name));
      const runs = STARTS.map((start) => measureOrder(screen(review, start)));
      const seconds = (performance.now() - began) / 1000;
      return { work: `Simulated screening of ${name}`, seconds, runs, note: summarizeRuns(runs) };
    });
    const runs = rows.flatMap((row) => row.runs);
    return rows.concat({
      work: `Simulated screening, mean of ${rows.length} reviews`,
      seconds: mean(rows, "seconds"),
      holds: mean(runs, "to95") <= TARGETS.to95 && mean(runs, "loss") <= TARGETS.loss,
      note: `${summarizeRuns(runs)}. Targets: to95 ${TARGETS.to95}, loss ${TARGETS.loss}`,
    });
  },
};
