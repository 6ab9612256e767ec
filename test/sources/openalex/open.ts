import { afterAll } from "vitest";
import { openOnline } from "../../../src/sources/openalex/online.js";

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

export function createContext(signal = new AbortController().signal) {
  const warnings = [];
  return { signal, warnings, progress() {}, warn: (message) => warnings.push(message) };
}

/** The real client against `server`. `env` adds variables; the other options are those of a run. */
export function open(server, { env, signal, ...request } = {}) {
  const context = createContext(signal);
  const run = openOnline({ identity: "run", command: ["chain"], refresh: false, ...request }, context, {
    ...server.env,
    ...env,
  });
  closers.push(() => run.close("failed"));
  return { ...run, ...run.index, warnings: context.warnings };
}

export const KEYLESS = { env: { OPENALEX_API_KEY: undefined } };
export const listIds = (works) => works.map((work) => work.openalex);
export const catchFailure = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It did not fail.")),
    (error) => error,
  );
