// Follows PubMed's citation links, which exist only between its own records.
import { distinct, splitIntoChunks } from "../../domain/common/collections.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { parseIdentifiers } from "../../domain/references/parse-identifiers.js";
import type { CiterLimits, CiterList, WorkIdentifier } from "../../service/fetching/ports.js";
import { runBatches } from "../http/batches.js";
import { callTool, type Session } from "./api.js";
import { BATCH_SIZES } from "./limits.js";
import { fetchRecords, searchAny, sortPmids } from "./records.js";

const LINK_NAMES = { citers: "pubmed_pubmed_citedin", references: "pubmed_pubmed_refs" };

const listPmids = (works: readonly SourceRecord[]): string[] => works.flatMap(({ pmid }) => pmid ?? []);

/** Each PMID needs an `id` parameter of its own, or PubMed merges their links into one list. */
async function fetchLinks(
  session: Session,
  pmids: readonly string[],
  kind: keyof typeof LINK_NAMES,
): Promise<Map<string | undefined, string[]>> {
  const links = new Map<string | undefined, string[]>();
  const name = LINK_NAMES[kind];
  await runBatches(
    session,
    `Finding ${kind} in PubMed`,
    splitIntoChunks(sortPmids(pmids), BATCH_SIZES.links),
    async (batch) => {
      const ids = batch.map((pmid): [string, string] => ["id", pmid]);
      const sets = await callTool(session, "elink", [["dbfrom", "pubmed"], ["linkname", name], ...ids]);
      const unanswered = batch.filter((pmid) => !sets[pmid]);
      if (unanswered.length > 0)
        session.warn(
          `PubMed did not answer for the ${kind} of ${formatCount(unanswered.length, "paper")} (${formatList(unanswered, 3)}). Run it again with --refresh.`,
        );
      for (const pmid of batch) links.set(pmid, distinct(sets[pmid]?.[name] ?? []));
    },
  );
  return links;
}

/** The PMIDs that each work cites: those that PubMed links it to, and those in its own reference list. */
export async function listReferences(session: Session, works: readonly SourceRecord[]): Promise<WorkIdentifier[][]> {
  const links = await fetchLinks(session, listPmids(works), "references");
  return works.map(({ pmid, references }) => {
    const listed = references.flatMap((text) => parseIdentifiers(text).pmid ?? []);
    return sortPmids([...(links.get(pmid) ?? []), ...listed]).map((value) => ({ kind: "pmid", value }));
  });
}

async function keepPublishedSince(session: Session, lists: string[][], since: string): Promise<string[][]> {
  const terms = sortPmids(lists.flat()).map((pmid) => `${pmid}[pmid]`);
  const recent = new Set(await searchAny(session, terms, `${since.replaceAll("-", "/")}:3000/12/31[dp]`));
  return lists.map((list) => list.filter((pmid) => recent.has(pmid)));
}

/** A record has no citation count, so the citers of a list that must be cut are ranked by their own links. */
export async function fetchCiters(
  session: Session,
  works: readonly SourceRecord[],
  { most, since }: CiterLimits,
): Promise<CiterList<SourceRecord>[]> {
  const links = await fetchLinks(session, listPmids(works), "citers");
  const all = works.map(({ pmid }) => links.get(pmid) ?? []);
  const lists = since ? await keepPublishedSince(session, all, since) : all;
  const theirCiters = await fetchLinks(session, lists.filter((list) => list.length > most).flat(), "citers");
  const countCiters = (pmid: string): number => theirCiters.get(pmid)?.length ?? 0;
  const kept = lists.map((list) =>
    sortPmids(list)
      .sort((a, b) => countCiters(b) - countCiters(a))
      .slice(0, most),
  );
  const wanted = distinct(kept.flat());
  const records = await fetchRecords(session, wanted);
  session.noteShortfall({ announced: wanted.length, received: wanted.filter((pmid) => records.has(pmid)).length });
  return kept.map((list, at) => ({
    works: list.flatMap((pmid) => records.get(pmid) ?? []),
    truncated: lists[at].length > most,
  }));
}
