import { spawn } from "node:child_process";
import { resolve } from "node:path";

export const BINARY = resolve(import.meta.dirname, "../../dist/b2g.cjs");

// No test may inherit a key, a proxy or a workspace, or reach the live OpenAlex service.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(B2G_|OPENALEX_|PUBMED_|NCBI_|CROSSREF_|S2_|OTEL_|TRACE|NODE_EXTRA|COLUMNS)|_proxy$/i.test(name),
);
const NO_SERVER = "no server in this test";
export const CLEAN_ENV = {
  ...Object.fromEntries(inherited),
  OPENALEX_BASE_URL: NO_SERVER,
  PUBMED_BASE_URL: NO_SERVER,
  CROSSREF_BASE_URL: NO_SERVER,
  S2_BASE_URL: NO_SERVER,
};

let children = 0;
/** How many of the processes that `start` began are still running. */
export const countChildren = () => children;

/** Starts the built binary. `done` gives `{code, signal, stdout, stderr}`. */
export function start(args, { cwd, env, stdin } = {}) {
  const child = spawn(process.execPath, [BINARY, ...args.map(String)], { cwd, env: { ...CLEAN_ENV, ...env } });
  children++;
  child.on("close", () => children--);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  child.stdin.on("error", () => {}).end(stdin);
  const done = new Promise((finish) => child.on("close", (code, signal) => finish({ code, signal, ...output })));
  return { child, done };
}

/** Splits a printed command line into words, as a POSIX shell would. */
export function splitCommandLine(line) {
  const words = line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
}
