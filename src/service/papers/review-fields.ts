// The fields of `read list` and `read show` that come from the reviewers, and the links to a paper's text.
import * as z from "zod";
import { splitIntoChunks } from "../../domain/common/collections.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { toTypedValues } from "../../domain/studies/fields.js";
import type { LibraryReader } from "../ports.js";

export const reviewFields = z.object({
  tags: z.array(z.string()),
  extracted: z.record(z.string(), z.union([z.string(), z.number()])).describe("Its values in the protocol's fields"),
  corrections: z.record(z.string(), z.string()).describe("The metadata that curate set corrected"),
  study: z.string().nullable().describe("The name of the study that curate link put it in"),
  url: z.string().nullable().describe("Its page, where a source gives one other than the DOI's"),
  pdf_url: z.string().nullable(),
});
export type ReviewFields = z.output<typeof reviewFields>;
type Values = Partial<ReviewFields>;

/** Whole records are large, so they are read this many at a time. */
const BATCH = 5000;

async function readAnnotations(library: LibraryReader, keys: readonly number[]): Promise<Values[]> {
  const getAnnotations = await library.studies.annotations(keys);
  const types = (await library.screening.protocol())?.protocol.fields ?? {};
  return keys
    .map(getAnnotations)
    .map((entered) => ({ ...entered, extracted: toTypedValues(entered.extracted, types) }));
}

async function readStudyNames(library: LibraryReader, keys: readonly number[]): Promise<Values[]> {
  const links = await library.studies.links();
  if (links.length === 0) return keys.map(() => ({ study: null }));
  const { groupIntoStudies } = await import("../../domain/studies/studies.js");
  const linked = await library.papers.list(["authors", "year", "title"], { keys: links.map(({ paper }) => paper) });
  const names = new Map(
    groupIntoStudies(linked, links).flatMap(({ name, reports }) => reports.map(({ key }) => [key, name])),
  );
  return keys.map((key) => ({ study: names.get(key) ?? null }));
}

export const toUrlFields = ({ url, pdfUrl }: SourceRecord): Pick<ReviewFields, "url" | "pdf_url"> => ({
  url: url ?? null,
  pdf_url: pdfUrl ?? null,
});

async function readUrls({ papers }: LibraryReader, keys: readonly number[]): Promise<Values[]> {
  const values: Values[] = [];
  for (const batch of splitIntoChunks(keys, BATCH)) {
    for (const record of await papers.mergedRecords(batch)) values.push(toUrlFields(record));
  }
  return values;
}

const READERS: [fields: string[], read: typeof readUrls][] = [
  [["tags", "extracted", "corrections"], readAnnotations],
  [["study"], readStudyNames],
  [["url", "pdf_url"], readUrls],
];

/** The review fields of these papers, in the order of `keys`. Those that are not among `wanted` may be absent. */
export async function readReviewFields(
  library: LibraryReader,
  keys: readonly number[],
  wanted: readonly string[] = Object.keys(reviewFields.shape),
): Promise<ReviewFields[]> {
  const parts: Values[][] = [];
  for (const [fields, read] of READERS) {
    if (fields.some((field) => wanted.includes(field))) parts.push(await read(library, keys));
  }
  return keys.map((_, at) => Object.assign({}, ...parts.map((values) => values[at])));
}
