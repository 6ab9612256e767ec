// Runs processes and measures their time and memory.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const BINARY = here("../dist/b2g.cjs");

// NODE_EXTRA_CA_CERTS slows every start of Node, which would make the ratios to `node -e 0` look better.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(B2G_|NODE_EXTRA_CA_CERTS)/.test(name)),
);

/** Runs a program to its end, and gives its wall time with what it printed. */
export function timed(program, args, more = {}) {
  const start = performance.now();
  const options = {
    env: { ...env, ...more },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  };
  const { status, error, output } = spawnSync(program, args, options);
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? output[1] + output[2]}`);
  return { seconds, stdout: output[1], stderr: output[2], report: output[3] };
}

/** One call of b2g, with its `data`, its peak memory and its processor time. */
export function b2g(workspace, args, more = {}) {
  const run = timed(
    process.execPath,
    ["-r", here("peak.cjs"), BINARY, "--json", "--workspace", workspace, ...args],
    more,
  );
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(run.report);
  return { ...run, ...JSON.parse(run.stdout), megabytes: maxRSS / 1024, cpu: (userCPUTime + systemCPUTime) / 1e6 };
}

export const median = (runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];

export const medianOf = (times, run) => median(Array.from({ length: times }, (_, turn) => run(turn)));

/** Times a short call and `node -e 0` alternately, so that both run under the same load. */
export function compareWithBareNode(argsAt, turns) {
  const pairs = Array.from({ length: turns }, (_, turn) => [
    timed(process.execPath, [BINARY, ...argsAt(turn)]),
    timed(process.execPath, ["-e", "0"]),
  ]);
  return { seconds: median(pairs.map(([ours]) => ours)).seconds, bare: median(pairs.map(([, bare]) => bare)).seconds };
}

/** A Python with what the baseline needs: `B2G_BENCH_PYTHON`, or the first on the path. */
export const findPython = () =>
  [process.env.B2G_BENCH_PYTHON, "python3", "python"].find(
    (python) => python && spawnSync(python, ["-c", "import igraph, pyarrow, resource, scipy"]).status === 0,
  );
