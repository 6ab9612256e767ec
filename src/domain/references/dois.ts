import { groupBy, sumOf } from "../common/collections.js";
import type { Doi } from "../records/identifiers.js";
import { Blocks } from "./blocks.js";
import { agree, collectEvidence, countOf, differ } from "./evidence.js";
import { titlesOverlap } from "./similarity.js";
import type { Entry, Traits } from "./traits.js";

/** Of a reference's several DOIs, keeps a known work's, else the one that most references give. */
function chooseAmongDois(entries: readonly Entry[]): void {
  const undecided = entries.filter(({ description, traits }) => description.otherDois && !traits.known);
  const doisOf = ({ description: { doi, otherDois = [] } }: Entry): Doi[] => (doi ? [doi, ...otherDois] : []);
  const votes = new Map<string, number>(undecided.flatMap(doisOf).map((doi) => [doi, 0]));
  if (votes.size === 0) return;
  const votesFor = (doi: Doi): number => votes.get(doi) ?? 0;
  for (const entry of entries) {
    if (!entry.description.otherDois && !votes.has(entry.traits.doi)) continue;
    for (const doi of doisOf(entry))
      if (votes.has(doi)) votes.set(doi, votesFor(doi) + (entry.traits.known ? Infinity : entry.weight));
  }
  for (const entry of undecided) {
    const dois = doisOf(entry);
    // A chapter's DOI extends its book's, and a whole DOI one that was cut short.
    const whole = dois.filter(
      (doi) => !dois.some((other) => other.startsWith(doi) && /[._-]/.test(other.charAt(doi.length))),
    );
    entry.traits.doi = whole.reduce((best, doi) => (votesFor(doi) > votesFor(best) ? doi : best));
  }
}

/** A paper merged from a preprint and its article is cited by either DOI. */
function followMerges(entries: readonly Entry[]): void {
  const mainDois = new Map<string, string>();
  for (const { description, traits } of entries) {
    if (traits.known) for (const doi of description.otherDois ?? []) mainDois.set(doi, traits.doi);
  }
  if (mainDois.size === 0) return;
  for (const { traits } of entries) if (!traits.known) traits.doi = mainDois.get(traits.doi) ?? traits.doi;
}

/** Whether two descriptions with one DOI are of different works: most of what both give differs, and not just one thing. */
function contradict(ours: Traits, theirs: Traits): boolean {
  const [a, b] = [collectEvidence(ours), collectEvidence(theirs)];
  if (agree(a, b, "title")) return false;
  const traits = ["author", "year", "volume", "page"] as const;
  const against = countOf(traits, (trait) => differ(a, b, trait)) + Number(differ(a, b, "title", titlesOverlap));
  return against >= 2 && against > countOf(traits, (trait) => agree(a, b, trait));
}

const fullness = ({ author, year, volume, page, title }: Traits): number =>
  [author, year, volume, page, title].filter(Boolean).length;

/** Among references that disagree, the DOI goes to the first author who is most often cited with it. */
function ownerOf(holders: Entry[]): Entry {
  const named = holders.filter(({ traits }) => traits.author || traits.title);
  const camps = [...groupBy(named.length > 0 ? named : holders, ({ traits }) => traits.author).values()];
  const weightOf = (camp: Entry[]): number => sumOf(camp, ({ weight }) => weight);
  const rank = ({ weight, traits }: Entry): number => weight * 10 + fullness(traits);
  return camps
    .reduce((best, camp) => (weightOf(camp) > weightOf(best) ? camp : best))
    .reduce((best, entry) => (rank(entry) > rank(best) ? entry : best));
}

/** Leaves each reference with one DOI at most, and with none that belongs to another work. */
export function chooseDois(entries: readonly Entry[]): void {
  chooseAmongDois(entries);
  followMerges(entries);
  for (const block of new Blocks(entries.map(({ traits }) => traits)).sharing([({ doi }) => doi])) {
    const holders = block.map((item) => entries[item]);
    const known = holders.filter(({ traits }) => traits.known);
    if (known.length > 1) continue;
    const owner = known[0] ?? ownerOf(holders);
    for (const { traits } of holders) if (traits !== owner.traits && contradict(traits, owner.traits)) traits.doi = "";
  }
}
