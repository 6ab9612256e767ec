import { familyName } from "../../domain/authors/names.js";
import { rowLength, type SparseRows } from "../../domain/common/sparse-rows.js";
import type { NetworkNode } from "../../domain/networks/network.js";
import { doiUrl, openAlexUrl } from "../../domain/records/identifiers.js";
import type { Corpus } from "./corpus.js";
import type { CitedWorkLabel, Entities } from "./ports.js";

/** What is known of a node before it is linked. */
export type Identity = Omit<NetworkNode, "community" | "occurrences" | "strength" | "degree_centrality">;

const LABEL_LENGTH = 60;

function cut(label: string): string {
  if (label.length <= LABEL_LENGTH) return label;
  const splitsPair = (label.codePointAt(LABEL_LENGTH - 1) ?? 0) > 0xffff;
  return `${label.slice(0, splitsPair ? LABEL_LENGTH - 1 : LABEL_LENGTH)}...`;
}

const spaced = (...parts: (string | number | null | undefined)[]): string => parts.filter(Boolean).join(" ");

const urlOf = (doi: string | null | undefined, openalex: string | null): string | undefined =>
  doi ? doiUrl(doi) : openalex ? openAlexUrl(openalex) : undefined;

function namesAt(names: readonly string[], ofPapers: SparseRows, paper: number): string[] | undefined {
  if (rowLength(ofPapers, paper) === 0) return undefined;
  const own: string[] = [];
  for (let at = ofPapers.start[paper]; at < ofPapers.start[paper + 1]; at++) own.push(names[ofPapers.items[at]]);
  return own;
}

export function paperIdentity({ papers, authors, keywords }: Corpus, place: number): Identity {
  const { id, title, year, doi, source_id, venue, cited_by_count, is_seed, curation_status, is_retracted } =
    papers[place];
  const names = namesAt(authors.names, authors.ofPapers, place);
  const name = title ?? names?.[0] ?? doi ?? source_id ?? id;
  return {
    id,
    label: cut(year ? `${name} (${year})` : name),
    title: title ?? undefined,
    year: year ?? undefined,
    doi: doi ?? undefined,
    url: urlOf(doi, source_id),
    venue: venue ?? undefined,
    authors: names,
    keywords: namesAt(keywords.names, keywords.ofPapers, place),
    cited_by_count: cited_by_count ?? undefined,
    is_seed,
    curation_status,
    is_retracted: is_retracted || undefined,
  };
}

/** A reference often has no title, so its label starts as a citation does: `Dask (2009) Reed beds`. */
export function workIdentity({ id, openalex, doi, author, year, title, venue }: CitedWorkLabel): Identity {
  const cited = spaced(author && familyName({ name: author }), year && `(${year})`, title ?? venue);
  return {
    id,
    label: (author ?? title ?? venue) ? cut(cited) : (doi ?? id),
    title: title ?? undefined,
    year: year ?? undefined,
    doi: doi ?? undefined,
    url: urlOf(doi, openalex ? `W${openalex}` : null),
    venue: venue ?? undefined,
    authors: author ? [author] : undefined,
  };
}

export const entityIdentity = ({ ids, names, countries }: Entities, entity: number): Identity => ({
  id: ids[entity],
  label: names[entity] || ids[entity],
  country: countries[entity] ?? undefined,
});
