import { afterAll } from "vitest";
import { FetchRun } from "../../../src/sources/http/run.js";
import * as adapter from "../../../src/sources/openalex/adapter.js";

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

export function createContext(signal = new AbortController().signal) {
  const [warnings, shortfalls] = [[], []];
  return {
    signal,
    warnings,
    shortfalls,
    noteShortfall: (counts) => counts && shortfalls.push(counts),
    progress() {},
    warn: (message) => warnings.push(message),
  };
}

/** The real client against `server`. `env` adds variables; the other options are those of a run. */
export function open(server, { env, signal, ...request } = {}) {
  const context = createContext(signal);
  const run = new FetchRun(
    { identity: "run", command: ["chain"], refresh: false, ...request },
    { ...server.env, ...env },
  );
  const methods = Object.entries(adapter.open(run, context)).map(([name, method]) => [
    name,
    (...args) => method(...args).catch((error) => Promise.reject(run.explainFailure(error))),
  ]);
  closers.push(() => run.close("failed"));
  return {
    ...Object.fromEntries(methods),
    startedAt: run.startedAt,
    usage: () => run.usage().by_index.openalex,
    close: (outcome) => run.close(outcome),
    warnings: context.warnings,
    shortfalls: context.shortfalls,
  };
}

export const KEYLESS = { env: { OPENALEX_API_KEY: undefined } };
export const listIds = (works) => works.map((work) => work.openalex);
export const catchFailure = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It did not fail.")),
    (error) => error,
  );
