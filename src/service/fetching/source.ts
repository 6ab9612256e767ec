import * as z from "zod";
import type { Search } from "../../domain/records/search.js";
import { flagsOf } from "../pipeline/command-line.js";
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
  /** When the run first started: a resumed one keeps its day. */
  startedAt: Date;
  /** For the searches that it answers. */
  provenance: Pick<Search, "source" | "label" | "searched_on">;
};

export const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

/** The local works that this call uses, if any. The workspace's own are named as its manifest names them. */
export function localWorks({ source }: SourceInput, context: Context): { path: string; name: string } | undefined {
  if (source !== undefined) {
    const path = context.ports.host.resolvePath(source);
    return { path, name: path };
  }
  const name = context.hasWorkspace ? context.workspace.manifest.default_source : undefined;
  return name === undefined ? undefined : { path: context.ports.host.resolvePath(context.workspace.root, name), name };
}

type Purpose = Pick<RunRequest, "favoursIds"> & {
  command: string;
  /** The input less its defaults, with absolute paths: it resumes the run from any folder. */
  flags: SourceInput;
  refresh?: boolean;
  /** False for a call that only answers a question. */
  stores?: boolean;
};

export async function openSource(
  { command, flags, refresh, favoursIds, stores = true }: Purpose,
  context: Context,
): Promise<Source> {
  const { host, workIndexes } = context.ports;
  const surroundings: FetchContext = {
    signal: host.signal,
    log: host.log,
    progress: (update) => host.progress(update),
    warn: (message) => context.warn(message),
  };
  const local = localWorks(flags, context);
  if (local) {
    const startedAt = host.now();
    const provenance = { source: local.name, label: "OpenAlex (local works)", searched_on: dayOf(startedAt) };
    return { index: await workIndexes.local(local.path, surroundings), isLocal: true, startedAt, provenance };
  }

  const kept = { ...flags, email: undefined, max_credits: undefined };
  const run = await workIndexes.online(
    {
      cache: context.hasWorkspace ? context.workspace.path("cache") : undefined,
      identity: JSON.stringify([command, flagsOf({ ...kept, refresh: undefined })]),
      command: [command, ...flagsOf(kept)],
      refresh: refresh || flags.refresh === true,
      maxCredits: context.budget,
      favoursIds,
    },
    surroundings,
  );
  context.meter(run.usage);
  context.defer((succeeded) => run.close(!succeeded ? "failed" : stores ? "committed" : "answered"));
  const provenance = { source: "openalex", label: "OpenAlex", searched_on: dayOf(run.startedAt) };
  return { index: run.index, isLocal: false, startedAt: run.startedAt, provenance };
}

/** The input without the values that it would have anyway. */
export const withoutDefaults = <Input extends object>(input: Input, defaults: Partial<Input>): Input =>
  Object.fromEntries(Object.entries(input).filter(([key, value]) => defaults[key as keyof Input] !== value)) as Input;
