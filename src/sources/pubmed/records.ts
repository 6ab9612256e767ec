// Fetches PubMed's records by PMID or DOI.
import { distinct, splitIntoChunks } from "../../domain/common/collections.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Lookup, WorkIdentifier } from "../../service/fetching/ports.js";
import { runBatches } from "../http/batches.js";
import { callTool, type Session } from "./api.js";
import { BATCH_SIZES, SEARCH_CAP } from "./limits.js";

export const sortPmids = (pmids: Iterable<string>): string[] => distinct(pmids).sort((a, b) => Number(a) - Number(b));

/** The records by PMID. PubMed leaves out an unknown or deleted PMID without saying so. */
export async function fetchRecords(session: Session, pmids: Iterable<string>): Promise<Map<string, SourceRecord>> {
  const records = new Map<string, SourceRecord>();
  const batches = splitIntoChunks(sortPmids(pmids), BATCH_SIZES.records);
  await runBatches(session, "Fetching from PubMed", batches, async (batch) => {
    for (const record of await callTool(session, "efetch", [["id", batch.join(",")]]))
      if (record.pmid) records.set(record.pmid, record);
  });
  return records;
}

/** The PMIDs that match any of `terms`, and also `condition` if there is one. */
export async function searchAny(session: Session, terms: readonly string[], condition?: string): Promise<string[]> {
  const found: string[] = [];
  await runBatches(session, "Looking up in PubMed", splitIntoChunks(terms, BATCH_SIZES.terms), async (batch) => {
    const term = condition ? `(${batch.join(" OR ")}) AND ${condition}` : batch.join(" OR ");
    const { count, pmids } = await callTool(session, "esearch", [
      ["term", term],
      ["retmax", String(SEARCH_CAP)],
    ]);
    session.noteShortfall({ announced: count, received: distinct(pmids).length });
    found.push(...pmids);
  });
  return found;
}

export async function lookUp(session: Session, names: readonly WorkIdentifier[]): Promise<Lookup<SourceRecord>> {
  const listValues = (wanted: string): string[] =>
    distinct(names.filter(({ kind }) => kind === wanted).map(({ value }) => value));
  const dois = listValues("doi").sort();
  const hits = distinct(
    await searchAny(
      session,
      dois.map((doi) => `"${doi.replace(/["[\]*]/g, " ")}"[doi]`),
    ),
  );
  const records = await fetchRecords(session, [...listValues("pmid"), ...hits]);
  session.noteShortfall({ announced: hits.length, received: hits.filter((pmid) => records.has(pmid)).length });
  // Of two records with one DOI, the earlier is taken.
  const byDoi = new Map<string | undefined, SourceRecord>(
    sortPmids(records.keys())
      .reverse()
      .flatMap((pmid) => records.get(pmid) ?? [])
      .map((record) => [record.doi, record]),
  );
  const found = new Map<string, SourceRecord>();
  for (const { kind, value } of names) {
    const record = (kind === "doi" ? byDoi : records).get(value);
    if (record) found.set(value, record);
  }
  return {
    found,
    notFound: distinct(names.map(({ value }) => value)).filter((value) => !found.has(value)),
    unchecked: [],
  };
}
