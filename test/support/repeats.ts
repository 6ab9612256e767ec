/*
 * Starting the binary costs several times the work of a small command, and tests repeat the same few commands to set up
 * and inspect a workspace. So in each test file, the binary runs the first call of each command with each set of flags,
 * and the built library runs the repeats. B2G_TEST_BINARY=1 makes the binary run them all.
 */
import { setImmediate } from "node:timers/promises";
import { run } from "../../dist/library.cjs";
import { parseCommandLine } from "../../src/cli/parse.js";
import { CLEAN_ENV, countChildren } from "./binary.js";
import { publishedSchema } from "./contract.js";

const seen = new Set();
let callsInProgress = 0;

/** The parsed call, if it is a repeat that needs no process of its own: no network, standard input or other setting. */
async function parseRepeat({ env, stdin }, args) {
  const call = parseCommandLine(args.map(String), (await publishedSchema()).commands);
  if (call.kind !== "call" || stdin !== undefined || process.env.B2G_TEST_BINARY) return undefined;
  const settings = Object.keys(env);
  if (settings.some((name) => !/_(BASE_URL|API_KEY)$/.test(name))) return undefined;
  if (settings.length > 0 && call.effects.network !== "never") return undefined;
  const shape = [call.command, ...Object.keys(call.input), call.input.format, call.workspace && "workspace"].join();
  if (seen.has(shape)) return call;
  seen.add(shape);
  return undefined;
}

/** The envelope of a call: from this process if it is a repeat, and otherwise from `runBinary`. */
export async function runOrRepeat(review, args, runBinary) {
  callsInProgress++;
  try {
    const call = await parseRepeat(review, args);
    // Calls that are made together are meant to compete for the library, which only separate processes do.
    await setImmediate();
    if (!call || callsInProgress > 1 || countChildren() > 0) return await runBinary();
    const options = { cwd: review.root, env: { ...CLEAN_ENV, ...review.env }, workspace: call.workspace };
    return JSON.parse(JSON.stringify(await run(call.command, call.input, options)));
  } finally {
    callsInProgress--;
  }
}
