// Opens the sources that `seed` and `chain` fetch from: the indexes, or local works in place of OpenAlex.

import * as z from "zod";
import { formatDay } from "../../domain/common/dates.js";
import { B2gError } from "../../domain/common/errors.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import { INDEX_NAMES, INDEXES, type IndexName } from "../../domain/records/indexes.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Search } from "../../domain/records/search.js";
import { type Shortfall, sumShortfalls } from "../../domain/records/shortfall.js";
import { toFlags } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import { choices, limit, text, toggle } from "../pipeline/flags.js";
import { listIndexes } from "./abilities.js";
import type { FetchContext, OnlineRun, RunRequest, Work, WorkIndex } from "./ports.js";
import { replaceFailures } from "./ports.js";

/** The flags of every command that fetches. */
export const SOURCE_FLAGS = {
  index: choices(INDEX_NAMES, "The indexes to ask, whose results are united; openalex by default").optional(),
  source: text(
    "PATH",
    "Local OpenAlex works in place of the API: a file or folder of JSON Lines (plain or gzip) or Parquet",
  ).optional(),
  max_credits: limit(
    "Stop before a request that would pass this many OpenAlex credits; saved replies are free",
    0,
  ).optional(),
  refresh: toggle("Ask again for what was fetched in the last 24 hours"),
  email: z
    .string()
    .optional()
    .meta({ description: "No effect: OpenAlex now goes by OPENALEX_API_KEY", value: "ADDRESS" }),
};

type SourceInput = z.output<z.ZodObject<typeof SOURCE_FLAGS>>;

export type Source = {
  name: IndexName;
  label: string;
  index: WorkIndex;
  isLocal: boolean;
  /** When the run first started. A resumed run keeps its original date. */
  startedAt: Date;
  /** The fields to store with each search made on this source. */
  provenance: Pick<Search, "source" | "label" | "searched_on">;
  /** The counts of the lists that it gave since `reportShortfall` was last called. */
  counts: (Shortfall | undefined)[];
  /** The sum of the shortfalls reported so far. */
  shortfall?: Shortfall;
};

/**
 * The local works that this call uses, if any: `--source`, else the workspace's default. The default's `name` is its
 * relative path in the manifest.
 */
export function findLocalWorks(
  { source, index }: SourceInput,
  context: Context,
): { path: string; name: string } | undefined {
  if (!listIndexes({ index }).includes("openalex")) return undefined;
  if (source !== undefined) {
    const path = context.ports.host.resolvePath(source);
    return { path, name: path };
  }
  const name = context.hasWorkspace ? context.workspace.manifest.default_source : undefined;
  return name === undefined ? undefined : { path: context.ports.host.resolvePath(context.workspace.root, name), name };
}

type SourceOptions = Pick<RunRequest, "reserveLookupsForIds"> & {
  command: string;
  /** The input without its defaults and with absolute paths, so that the run can be resumed from any folder. */
  flags: SourceInput;
  refresh?: boolean;
  /** False for a call that stores nothing, such as `seed --count`. */
  stores?: boolean;
  /** The flags that must change for the call to run with only these indexes. */
  adaptFlags?(indexes: IndexName[]): object;
};

/** Starts or resumes the call's run. It is closed when the call ends. */
async function startRun(
  { command, flags, refresh, reserveLookupsForIds, stores = true }: SourceOptions,
  context: Context,
): Promise<OnlineRun> {
  const kept = { ...flags, email: undefined, max_credits: undefined };
  const run = await context.ports.workIndexes.online({
    cache: context.hasWorkspace ? context.workspace.path("cache") : undefined,
    identity: JSON.stringify([command, toFlags({ ...kept, refresh: undefined })]),
    command: [command, ...toFlags(kept)],
    refresh: refresh || flags.refresh === true,
    maxCredits: context.budget,
    reserveLookupsForIds,
  });
  context.trackUsage(run.usage);
  context.defer((succeeded) => run.close(!succeeded ? "failed" : stores ? "committed" : "answered"));
  return run;
}

/** The same index, as one of several: its failures name it, and offer the same call without it. */
function nameFailures(index: WorkIndex, name: IndexName, { command, flags, adaptFlags }: SourceOptions): WorkIndex {
  const others = listIndexes(flags).filter((other) => other !== name);
  if (others.length === 0) return index;
  const fix = [command, ...toFlags({ ...flags, index: others, ...adaptFlags?.(others) })];
  return replaceFailures(index, (error) => {
    if (!(error instanceof B2gError) || error.code !== "NETWORK_ERROR") return error;
    const message = `${INDEXES[name].label} failed, so nothing was stored; the replies of every index are kept. ${error.message}`;
    const details = { ...error.details, fix, data: { ...error.details.data, index: name } };
    return new B2gError(error.code, message, details, error.subcode);
  });
}

/** Opens each index of `--index`. Local works, if there are any, stand in for OpenAlex. */
export async function openSources(options: SourceOptions, context: Context): Promise<Source[]> {
  const { host, workIndexes } = context.ports;
  const sources: Source[] = [];
  let run: OnlineRun | undefined;
  for (const name of listIndexes(options.flags)) {
    const counts: Source["counts"] = [];
    const fetchContext: FetchContext = {
      signal: host.signal,
      log: host.log,
      trace: context.trace,
      progress: (update) => host.progress(update),
      warn: (message) => context.warn(message),
      noteShortfall: (list) => counts.push(list),
    };
    const { label } = INDEXES[name];
    const local = name === "openalex" ? findLocalWorks(options.flags, context) : undefined;
    if (local) {
      const startedAt = host.now();
      const provenance = { source: local.name, label: `${label} (local works)`, searched_on: formatDay(startedAt) };
      const index = await workIndexes.local(local.path, fetchContext);
      sources.push({ name, label, index, isLocal: true, startedAt, provenance, counts });
    } else {
      run ??= await startRun(options, context);
      const provenance = { source: name, label, searched_on: formatDay(run.startedAt) };
      const index = nameFailures(await run.open(name, fetchContext), name, options);
      sources.push({ name, label, index, isLocal: false, startedAt: run.startedAt, provenance, counts });
    }
  }
  return sources;
}

/** Returns the shortfall of the step that just ended, if it has one, and warns of it. */
export function reportShortfall(source: Source, context: Context): Shortfall | undefined {
  const shortfall = sumShortfalls(source.counts.splice(0));
  if (!shortfall) return undefined;
  source.shortfall = sumShortfalls([source.shortfall, shortfall]);
  context.warn(
    `${source.label} announced ${formatCount(shortfall.announced, "work")} and sent ${formatNumber(shortfall.received)}, ` +
      "so the result is incomplete. Run it again with --refresh.",
  );
  return shortfall;
}

/** The identifier by which an index's own record is known during a call. */
export const nameWork = (work: SourceRecord, { name }: Source): string =>
  work[INDEXES[name].id] ?? work.doi ?? work.pmid ?? work.url ?? "";

/** The same works, with the whole author list of each that the index may have cut short. */
export const completeAuthors = async (works: readonly SourceRecord[], { index }: Source): Promise<SourceRecord[]> =>
  (await index.withAllAuthors?.(works as Work[])) ?? [...works];

/** Removes the keys of `input` that have their default value. */
export const withoutDefaults = <Input extends object>(input: Input, defaults: Partial<Input>): Input =>
  Object.fromEntries(Object.entries(input).filter(([key, value]) => defaults[key as keyof Input] !== value)) as Input;
