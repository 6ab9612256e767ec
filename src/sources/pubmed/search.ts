import { distinct } from "../../domain/common/collections.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Matches } from "../../service/fetching/ports.js";
import { halvePeriod, type Period } from "../http/periods.js";
import { callTool, type Session } from "./api.js";
import { ENTRY_DATES, SEARCH_CAP } from "./limits.js";
import { fetchRecords } from "./records.js";
import type { SearchReply } from "./replies.js";

const listBest = (session: Session, term: string, most: number): Promise<SearchReply> =>
  callTool(session, "esearch", [
    ["term", term],
    ["sort", "relevance"],
    ["retmax", String(Math.min(most, SEARCH_CAP))],
  ]);

/**
 * Lists the PMIDs past PubMed's cap, newest entries first, by halving the period of entry until each part comes whole.
 * The cap is taken from the length of the first list, because PubMed may change it.
 */
async function listPastCap(session: Session, term: string, first: SearchReply, most: number): Promise<string[]> {
  const pmids = new Set(first.pmids);
  const cap = pmids.size;
  const wanted = Math.min(first.count, most);

  async function listHalves(period: Period, count: number): Promise<void> {
    const parts: { half: Period; reply: SearchReply }[] = [];
    for (const half of halvePeriod(period)?.reverse() ?? []) {
      const isAllInFirstHalf = parts[0]?.reply.count === count && parts[0].reply.pmids.length === count;
      if (pmids.size >= wanted || isAllInFirstHalf) return;
      const dates = `${half.from}:${half.to}`.replaceAll("-", "/");
      const reply = await listBest(session, `(${term}) AND ${dates}[edat]`, SEARCH_CAP);
      for (const pmid of reply.pmids) pmids.add(pmid);
      session.progress({ label: "Searching PubMed", done: Math.min(pmids.size, wanted), total: wanted });
      parts.push({ half, reply });
    }
    // A record has one entry date. If each half claims every record, the dates are ignored and halving finds nothing.
    if (parts.every(({ reply }) => reply.count >= count)) return;
    for (const { half, reply } of parts)
      if (reply.pmids.length < reply.count && reply.pmids.length >= cap) await listHalves(half, reply.count);
  }

  if (cap > 0) await listHalves(ENTRY_DATES, first.count);
  return [...pmids];
}

/** The ways in which PubMed changed the meaning of a search. It makes them without failing the search. */
const describeChanges = ({ notFound, ignored, unknownFields, unknownPhrases }: SearchReply): string[] => [
  ...notFound.map((word) => `PubMed dropped ${word} from the search, because it is in no record. Check the spelling.`),
  ...ignored.map((word) => `PubMed dropped ${word} from the search, as a stop word or a stray symbol.`),
  ...unknownFields.map((tag) => `PubMed does not know the field [${tag}], and searched its term without it.`),
  ...unknownPhrases.map(
    (phrase) =>
      `PubMed does not have the phrase ${phrase}. Without a tag its words were searched apart; with one it matched nothing.`,
  ),
];

/** Fetches the `most` best matches of a search in PubMed's syntax. */
export async function search(session: Session, term: string, most: number): Promise<Matches<SourceRecord>> {
  const first = await listBest(session, term, most);
  const listed = (await listPastCap(session, term, first, most)).slice(0, most);
  const records = await fetchRecords(session, listed);
  const works = listed.flatMap((pmid) => records.get(pmid) ?? []);
  if (works.length < Math.min(first.count, most))
    session.noteShortfall({ announced: first.count, received: works.length });
  const dropped = distinct([...first.notFound, ...first.ignored]);
  return {
    works,
    total: Math.max(first.count, works.length),
    exact: true,
    reading: { query: first.translation || term, dropped, changes: distinct(describeChanges(first)) },
  };
}
