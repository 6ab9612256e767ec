import { familyName } from "../authors/names.js";
import { groupBy } from "../common/collections.js";
import { sha256 } from "../common/hash.js";
import { fold } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { contentOf, DATABASE_IDS } from "./content.js";

type Key = { prefix: "doi" | "src" | "tt"; text: string };

export const hashedId = (prefix: string, key: string): string => `${prefix}:${sha256(key).slice(0, 16)}`;

/** The rule of the Python bib2graph, so that its ids stay valid. It has none for a record without a title. */
function shortKey(paper: SourceRecord): Key {
  if (paper.doi) return { prefix: "doi", text: paper.doi };
  if (paper.openalex) return { prefix: "src", text: paper.openalex };
  if (paper.title) return { prefix: "tt", text: `${paper.title.trim().toLowerCase()}|${paper.year ?? "None"}` };
  const database = DATABASE_IDS.find((name) => paper[name]);
  return database
    ? { prefix: "src", text: `${database}:${paper[database]}` }
    : { prefix: "tt", text: contentOf(paper) };
}

function citation({ title, year, authors, venue, volume, issue, firstPage }: SourceRecord): string {
  const parts = [title, year, authors[0] && familyName(authors[0]), venue, volume, issue, firstPage];
  return parts.map((part) => fold(String(part ?? ""))).join("|");
}

/** What is added to a shared key, in turn, until it is shared no more. The steadiest facts come first. */
const EXTENSIONS: ((paper: SourceRecord, place: number) => string)[] = [
  citation,
  (paper) => DATABASE_IDS.map((name) => paper[name]).join("|"),
  contentOf,
  // Only copies that the user split get this far, and nothing but their place tells them apart.
  (_, place) => String(place),
];

/** A distinct id for each paper. Papers that would share an id must be given together. */
export function paperIds(papers: SourceRecord[]): string[] {
  const keyed = papers.map((paper) => ({ paper, ...shortKey(paper) }));
  let unsettled = keyed;
  for (const extension of EXTENSIONS) {
    const clashes = [...groupBy(unsettled, ({ text }) => text).values()].filter((sharers) => sharers.length > 1);
    for (const sharers of clashes) {
      for (const [place, sharer] of sharers.entries()) sharer.text += `|${extension(sharer.paper, place)}`;
    }
    unsettled = clashes.flat();
  }
  return keyed.map(({ prefix, text }) => hashedId(prefix, text));
}
