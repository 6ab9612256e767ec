import * as z from "zod";
import { sha256 } from "../../domain/common/hash.js";
import type { Context } from "../pipeline/context.js";
import type { RecordFile } from "../pipeline/ports.js";
import type { SearchResult } from "./ports.js";

export const fileReport = z.object({
  path: z.string(),
  format: z.string(),
  encoding: z.string(),
  records: z.int(),
  skipped: z.int(),
});

/** The same export is the same search, whatever its name or encoding. */
function identityOf({ format, records }: RecordFile): string {
  const lines = records.map(({ record }) => [
    record.doi,
    record.openalex,
    record.pmid,
    record.wos,
    record.scopus,
    record.title,
    record.year,
  ]);
  return sha256(JSON.stringify([format, records[0].record.database, lines]));
}

/** Reads export files, each as one search. */
export async function readExports(
  flags: { from_file: string[]; label?: string; searched_on?: string; resolve?: boolean },
  context: Context,
): Promise<{ results: SearchResult[]; files: z.output<typeof fileReport>[] }> {
  const { host, inputFiles } = context.ports;
  const { files, warnings } = await inputFiles.readRecordFiles(
    flags.from_file.map((path) => host.resolvePath(path)),
    {
      signal: host.signal,
      resolving: flags.resolve,
      onProgress: (done) => host.progress({ label: "Reading records", done }),
    },
  );
  for (const warning of warnings) context.warn(warning);
  return {
    results: files.map((file) => ({
      search: {
        kind: "file",
        identity: identityOf(file),
        name: host.baseName(file.path),
        source: file.format,
        label: flags.label,
        searched_on: flags.searched_on,
        hits: file.records.length,
        details: { database: file.records[0].record.database, encoding: file.encoding, skipped: file.skipped },
      },
      records: file.records,
    })),
    files: files.map(({ path, format, encoding, records, skipped }) => ({
      path,
      format,
      encoding,
      records: records.length,
      skipped,
    })),
  };
}
