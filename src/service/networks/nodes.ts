/** The label and metadata of each kind of node: paper, cited work, author, institution or keyword. */

import { familyName } from "../../domain/authors/names.js";
import { rowLength, type SparseRows } from "../../domain/common/sparse-rows.js";
import type { NetworkNode } from "../../domain/networks/network.js";
import { doiUrl, openAlexUrl } from "../../domain/records/identifiers.js";
import type { Corpus } from "./corpus.js";
import type { CitedWorkLabel, Entities } from "./ports.js";

/** The fields of a node that do not depend on its links. */
export type NodeMetadata = Omit<NetworkNode, "community" | "occurrences" | "strength" | "degree_centrality">;

const LABEL_LENGTH = 60;

/** Shortens a long label without splitting a surrogate pair. */
function truncateLabel(label: string): string {
  if (label.length <= LABEL_LENGTH) return label;
  const splitsPair = (label.codePointAt(LABEL_LENGTH - 1) ?? 0) > 0xffff;
  return `${label.slice(0, splitsPair ? LABEL_LENGTH - 1 : LABEL_LENGTH)}...`;
}

const joinWithSpaces = (...parts: (string | number | null | undefined)[]): string => parts.filter(Boolean).join(" ");

const chooseUrl = (doi: string | null | undefined, openalex: string | null): string | undefined =>
  doi ? doiUrl(doi) : openalex ? openAlexUrl(openalex) : undefined;

function listNames(names: readonly string[], ofPapers: SparseRows, paper: number): string[] | undefined {
  const count = rowLength(ofPapers, paper);
  if (count === 0) return undefined;
  // An array that grows by `push` takes room for 17 items.
  const own = new Array<string>(count);
  for (let at = 0; at < count; at++) own[at] = names[ofPapers.items[ofPapers.start[paper] + at]];
  return own;
}

export function describePaperNode({ papers, authors, keywords }: Corpus, index: number): NodeMetadata {
  const { id, title, year, doi, source_id, venue, cited_by_count, is_seed, curation_status, is_retracted } =
    papers[index];
  const names = listNames(authors.names, authors.ofPapers, index);
  const name = title ?? names?.[0] ?? doi ?? source_id ?? id;
  return {
    id,
    label: truncateLabel(year ? `${name} (${year})` : name),
    title: title ?? undefined,
    year: year ?? undefined,
    doi: doi ?? undefined,
    url: chooseUrl(doi, source_id),
    venue: venue ?? undefined,
    authors: names,
    keywords: listNames(keywords.names, keywords.ofPapers, index),
    cited_by_count: cited_by_count ?? undefined,
    is_seed,
    curation_status,
    is_retracted: is_retracted || undefined,
  };
}

/**
 * Describes a cited work outside the library. Such works often have no title, so the label starts with the author and
 * year: `Dask (2009) Reed beds`.
 */
export function describeCitedWorkNode({ id, openalex, doi, author, year, title, venue }: CitedWorkLabel): NodeMetadata {
  const cited = joinWithSpaces(author && familyName({ name: author }), year && `(${year})`, title ?? venue);
  return {
    id,
    label: (author ?? title ?? venue) ? truncateLabel(cited) : (doi ?? id),
    title: title ?? undefined,
    year: year ?? undefined,
    doi: doi ?? undefined,
    url: chooseUrl(doi, openalex ? `W${openalex}` : null),
    venue: venue ?? undefined,
    authors: author ? [author] : undefined,
  };
}

export const describeEntityNode = ({ ids, names, countries }: Entities, entity: number): NodeMetadata => ({
  id: ids[entity],
  label: names[entity] || ids[entity],
  country: countries[entity] ?? undefined,
});
