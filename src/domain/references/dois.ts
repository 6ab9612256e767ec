// Decides which DOI each reference is matched by. A reference may give several DOIs, or the DOI of another work.

import { groupBy, sumBy } from "../common/collections.js";
import type { Doi } from "../records/identifiers.js";
import { BlockIndex } from "./blocks.js";
import { agree, collectEvidence, countFields, differ } from "./evidence.js";
import type { NormalizedReference, ReferenceEntry } from "./normalize.js";
import { titlesOverlap } from "./similarity.js";

/** For each reference with several DOIs, keeps the DOI of a known work, or else the one that most references give. */
function chooseAmongDois(entries: readonly ReferenceEntry[]): void {
  const undecided = entries.filter(({ description, normalized }) => description.otherDois && !normalized.known);
  const listDois = ({ description: { doi, otherDois = [] } }: ReferenceEntry): Doi[] =>
    doi ? [doi, ...otherDois] : [];
  const votes = new Map<string, number>(undecided.flatMap(listDois).map((doi) => [doi, 0]));
  if (votes.size === 0) return;
  const countVotes = (doi: Doi): number => votes.get(doi) ?? 0;
  for (const entry of entries) {
    if (!entry.description.otherDois && !votes.has(entry.normalized.doi)) continue;
    for (const doi of listDois(entry))
      if (votes.has(doi)) votes.set(doi, countVotes(doi) + (entry.normalized.known ? Infinity : entry.citationCount));
  }
  for (const entry of undecided) {
    const dois = listDois(entry);
    // Drop a DOI that is the start of another: it is that of the chapter's book, or it was truncated.
    const complete = dois.filter(
      (doi) => !dois.some((other) => other.startsWith(doi) && /[._-]/.test(other.charAt(doi.length))),
    );
    entry.normalized.doi = complete.reduce((best, doi) => (countVotes(doi) > countVotes(best) ? doi : best));
  }
}

/**
 * A paper merged from a preprint and its article can be cited by either DOI. Gives such references the paper's main
 * DOI.
 */
function replaceMergedDois(entries: readonly ReferenceEntry[]): void {
  const mainDois = new Map<string, string>();
  for (const { description, normalized } of entries) {
    if (normalized.known) for (const doi of description.otherDois ?? []) mainDois.set(doi, normalized.doi);
  }
  if (mainDois.size === 0) return;
  for (const { normalized } of entries)
    if (!normalized.known) normalized.doi = mainDois.get(normalized.doi) ?? normalized.doi;
}

/**
 * Whether two entries with the same DOI are different works: at least two fields differ, and more differ than agree.
 */
function contradict(ours: NormalizedReference, theirs: NormalizedReference): boolean {
  const [a, b] = [collectEvidence(ours), collectEvidence(theirs)];
  if (agree(a, b, "title")) return false;
  const fields = ["author", "year", "volume", "page"] as const;
  const disagreements =
    countFields(fields, (field) => differ(a, b, field)) + Number(differ(a, b, "title", titlesOverlap));
  return disagreements >= 2 && disagreements > countFields(fields, (field) => agree(a, b, field));
}

const countFilledFields = ({ author, year, volume, page, title }: NormalizedReference): number =>
  [author, year, volume, page, title].filter(Boolean).length;

/**
 * The reference that is taken to describe a DOI correctly: of those with the first author most often cited with the
 * DOI, the most cited and complete.
 */
function chooseDoiOwner(withDoi: ReferenceEntry[]): ReferenceEntry {
  const named = withDoi.filter(({ normalized }) => normalized.author || normalized.title);
  const authorGroups = [...groupBy(named.length > 0 ? named : withDoi, ({ normalized }) => normalized.author).values()];
  const countCitations = (group: ReferenceEntry[]): number => sumBy(group, ({ citationCount }) => citationCount);
  const rank = ({ citationCount, normalized }: ReferenceEntry): number =>
    citationCount * 10 + countFilledFields(normalized);
  return authorGroups
    .reduce((best, group) => (countCitations(group) > countCitations(best) ? group : best))
    .reduce((best, entry) => (rank(entry) > rank(best) ? entry : best));
}

/** Leaves each reference with one DOI at most, and with none that belongs to another work. */
export function chooseDois(entries: readonly ReferenceEntry[]): void {
  chooseAmongDois(entries);
  replaceMergedDois(entries);
  for (const block of new BlockIndex(entries.map(({ normalized }) => normalized)).findBlocks([({ doi }) => doi])) {
    const withDoi = block.map((item) => entries[item]);
    const known = withDoi.filter(({ normalized }) => normalized.known);
    if (known.length > 1) continue;
    const owner = known[0] ?? chooseDoiOwner(withDoi);
    for (const { normalized } of withDoi)
      if (normalized !== owner.normalized && contradict(normalized, owner.normalized)) normalized.doi = "";
  }
}
