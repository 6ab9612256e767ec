import { toNameCase } from "../../domain/authors/name-case.js";
import { familyName } from "../../domain/authors/names.js";
import { groupBy } from "../../domain/common/collections.js";
import { isCapitals, shorten, toLetterSuffix } from "../../domain/common/text.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/networks/network.js";

const LONGEST_FAMILY_NAME = 22;

/** A node's label. Names of authors and institutions that are all in capitals get normal case; abbreviations stay. */
export function formatNodeLabel(kind: NetworkKind, { label }: NetworkNode): string {
  if (kind.startsWith("author_") && isCapitals(label)) return label.replace(familyName({ name: label }), toNameCase);
  if (kind === "institution_collab" && isCapitals(label) && /\p{Lu}{5}/u.test(label) && label.includes(" "))
    return label.replace(/\p{Lu}{4,}/gu, toNameCase);
  return label;
}

/**
 * Maps the id of each work that has an author to a label such as `Orlu 2014`. Works with the same label get `a`, `b`
 * and so on. Letters are assigned over the whole network, so that a work has the same label in every format.
 */
export function buildWorkLabels({ nodes }: Network): Map<string, string> {
  const formatCitation = ({ authors = [], year }: NetworkNode): string =>
    `${shorten(toNameCase(familyName({ name: authors[0] })), LONGEST_FAMILY_NAME)} ${year ?? ""}`;
  const works = nodes.filter(({ authors }) => authors?.length);
  const labels = new Map<string, string>();
  for (const [citation, sameCitation] of groupBy(works, formatCitation)) {
    for (const [rank, { id }] of sameCitation.entries())
      labels.set(id, sameCitation.length > 1 ? citation + toLetterSuffix(rank) : citation.trim());
  }
  return labels;
}

/** Appends "(retracted)" to the name of a retracted work. */
export const markRetracted = (name: string, { is_retracted }: NetworkNode): string =>
  is_retracted ? `${name} (retracted)` : name;
