import * as z from "zod";
import type { Context } from "../pipeline/context.js";
import type { SeedInput } from "./input.js";
import type { SearchResult, StoredSearchResult } from "./ports.js";

export const fileReport = z.object({
  path: z.string(),
  format: z.string(),
  encoding: z.string(),
  records: z.int(),
  skipped: z.int(),
});

/** Reads export files, each as one search. */
export async function readExports(
  flags: Omit<SeedInput, "from_file"> & { from_file: string[] },
  context: Context,
): Promise<{ results: SearchResult[]; files: z.output<typeof fileReport>[] }> {
  const { host, inputFiles } = context.ports;
  const strategy = flags.strategy && (await inputFiles.readStrategy(host.resolvePath(flags.strategy)));
  const { files, warnings } = await inputFiles.readRecordFiles(
    flags.from_file.map((path) => host.resolvePath(path)),
    {
      signal: host.signal,
      resolving: flags.resolve,
      defer: (cleanUp) => context.defer(cleanUp),
      onProgress: (done) => host.progress({ label: "Reading records", done }),
    },
  );
  for (const warning of warnings) context.warn(warning);
  return {
    results: files.map((file) => ({
      search: {
        kind: "file",
        identity: file.identity,
        name: host.baseName(file.path),
        source: file.format,
        label: flags.label,
        searched_on: flags.searched_on,
        platform: flags.platform,
        strategy,
        reported_hits: flags.reported_hits,
        counted_as: flags.counted_as,
        hits: file.count,
        details: {
          database: file.database,
          encoding: file.encoding,
          skipped: file.skipped,
          is_register: file.countedAs === "register" || undefined,
          source_name: file.sourceName,
        },
      },
      records: file.records,
      spooled: file.spooled,
    })),
    files: files.map(({ path, format, encoding, count, skipped }) => ({
      path,
      format,
      encoding,
      records: count,
      skipped,
    })),
  };
}

/** Says which files the library already had, and where that changes a search's label. */
export function warnOfRepeatedFiles(
  results: readonly SearchResult[],
  stored: readonly StoredSearchResult[],
  context: Context,
): void {
  for (const [at, { search }] of results.entries()) {
    const { repeats } = stored[at];
    if (!repeats || search.kind !== "file") continue;
    const earlier = repeats.name === search.name ? "" : ` as ${repeats.name}`;
    const isRelabelled = repeats.label !== null && search.label !== undefined && search.label !== repeats.label;
    const advice = isRelabelled
      ? ` Its label changes from ${repeats.label} to ${search.label}.`
      : earlier && " If it comes from another database, import it again with a --label of its own.";
    context.warn(`${search.name} holds an export that was already imported${earlier}; it is counted once.${advice}`);
  }
}
