// Opens the source that `seed` and `chain` fetch from: the OpenAlex API or local works.

import * as z from "zod";
import type { Search } from "../../domain/records/search.js";
import { toFlags } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import { limit, text, toggle } from "../pipeline/flags.js";
import type { FetchContext, RunRequest, WorkIndex } from "./ports.js";

/** The flags of every command that fetches. */
export const SOURCE_FLAGS = {
  source: text(
    "PATH",
    "Local OpenAlex works in place of the API: a file or folder of JSON Lines, plain or gzip",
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
  index: WorkIndex;
  isLocal: boolean;
  /** When the run first started. A resumed run keeps its original date. */
  startedAt: Date;
  /** The fields to store with each search made on this source. */
  provenance: Pick<Search, "source" | "label" | "searched_on">;
};

export const formatDay = (time: Date): string => time.toISOString().slice(0, 10);

/**
 * The local works that this call uses, if any: `--source`, else the workspace's default. The default's `name` is its
 * relative path in the manifest.
 */
export function findLocalWorks({ source }: SourceInput, context: Context): { path: string; name: string } | undefined {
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
};

/**
 * Opens the local works if there are any, else starts or resumes a run on the API. The run is closed when the call
 * ends.
 */
export async function openSource(
  { command, flags, refresh, reserveLookupsForIds, stores = true }: SourceOptions,
  context: Context,
): Promise<Source> {
  const { host, workIndexes } = context.ports;
  const fetchContext: FetchContext = {
    signal: host.signal,
    log: host.log,
    trace: context.trace,
    progress: (update) => host.progress(update),
    warn: (message) => context.warn(message),
  };
  const local = findLocalWorks(flags, context);
  if (local) {
    const startedAt = host.now();
    const provenance = { source: local.name, label: "OpenAlex (local works)", searched_on: formatDay(startedAt) };
    return { index: await workIndexes.local(local.path, fetchContext), isLocal: true, startedAt, provenance };
  }

  const kept = { ...flags, email: undefined, max_credits: undefined };
  const run = await workIndexes.online(
    {
      cache: context.hasWorkspace ? context.workspace.path("cache") : undefined,
      identity: JSON.stringify([command, toFlags({ ...kept, refresh: undefined })]),
      command: [command, ...toFlags(kept)],
      refresh: refresh || flags.refresh === true,
      maxCredits: context.budget,
      reserveLookupsForIds,
    },
    fetchContext,
  );
  context.trackUsage(run.usage);
  context.defer((succeeded) => run.close(!succeeded ? "failed" : stores ? "committed" : "answered"));
  const provenance = { source: "openalex", label: "OpenAlex", searched_on: formatDay(run.startedAt) };
  return { index: run.index, isLocal: false, startedAt: run.startedAt, provenance };
}

/** Removes the keys of `input` that have their default value. */
export const withoutDefaults = <Input extends object>(input: Input, defaults: Partial<Input>): Input =>
  Object.fromEntries(Object.entries(input).filter(([key, value]) => defaults[key as keyof Input] !== value)) as Input;
