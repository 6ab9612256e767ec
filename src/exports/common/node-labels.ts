import { familyName } from "../../domain/authors/names.js";
import { groupBy } from "../../domain/common/collections.js";
import { isCapitals, shorten } from "../../domain/common/text.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/networks/network.js";

const LONGEST_FAMILY_NAME = 22;

/** Web of Science writes older names in capitals. */
const properName = (name: string): string =>
  isCapitals(name)
    ? name
        .replace(/(?<=\p{L})\p{Lu}/gu, (letter) => letter.toLowerCase())
        .replace(/(?<=\bMc)\p{Ll}/gu, (letter) => letter.toUpperCase())
    : name;

/** `mRNA` stays as it is. */
export const capitalised = (text: string): string =>
  text.replace(/^\p{Ll}(?!\p{Ll}*\p{Lu})/u, (first) => first.toUpperCase());

/** A node's label, with the capitals of a name lowered. */
export function labelOf(kind: NetworkKind, { label }: NetworkNode): string {
  if (kind === "author_collab" && isCapitals(label)) return label.replace(familyName({ name: label }), properName);
  if (kind === "institution_collab" && isCapitals(label) && /\p{Lu}{5}/u.test(label) && label.includes(" "))
    return label.replace(/\p{Lu}{4,}/gu, properName);
  return label;
}

/** `a` to `z`, then `aa`. */
const lettersFor = (rank: number): string =>
  (rank < 26 ? "" : lettersFor(Math.floor(rank / 26) - 1)) + String.fromCharCode(97 + (rank % 26));

/**
 * `Orlu 2014` for each work with an author, by id. Namesakes are lettered over the whole network, so that every format
 * gives a work the same label.
 */
export function workLabels({ nodes }: Network): Map<string, string> {
  const citationOf = ({ authors = [], year }: NetworkNode): string =>
    `${shorten(properName(familyName({ name: authors[0] })), LONGEST_FAMILY_NAME)} ${year ?? ""}`;
  const works = nodes.filter(({ authors }) => authors?.length);
  const labels = new Map<string, string>();
  for (const [citation, namesakes] of groupBy(works, citationOf)) {
    for (const [rank, { id }] of namesakes.entries())
      labels.set(id, namesakes.length > 1 ? citation + lettersFor(rank) : citation.trim());
  }
  return labels;
}

export const flagged = (name: string, { is_retracted }: NetworkNode): string =>
  is_retracted ? `${name} (retracted)` : name;
