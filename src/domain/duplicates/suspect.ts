import type { Field, RecordPair } from "./field-agreement.js";

/** How many years after a preprint or meeting abstract its article may come. */
const LONGEST_DELAY = 5;

const DIFFERENCES: [Field, string][] = [
  ["doi", "different DOIs"],
  ["pmid", "different PubMed ids"],
  ["form", "different types of publication"],
  ["authors", "different authors"],
  ["venue", "different venues"],
  ["year", "different years"],
  ["volume", "different volumes"],
  ["pages", "different pages"],
];

function isWorthALook({ facts, likeness, generic, sameByline, yearsApart = 0, a, b }: RecordPair): boolean {
  if (generic) return facts.authors === true && !Object.values(facts).includes(false);
  if (facts.pages && (facts.volume || (facts.year && facts.venue))) {
    return likeness === "same" || (facts.authors !== false && likeness !== "different");
  }
  if (yearsApart > (facts.authors ? LONGEST_DELAY : 1)) return false;
  if (likeness === "same") return facts.authors !== false;
  if (likeness === "reworded") return sameByline && facts.form === false;
  if (facts.doi === false && a.form === "paper" && b.form === "paper") return false;
  return facts.authors === true && likeness !== "different";
}

/** Why two records that do not match may yet be one work. Errata and the parts of a series are known not to be. */
export function findSuspectReason(pair: RecordPair): string | undefined {
  const { facts, likeness, a, b } = pair;
  if (pair.sharesDatabaseId) return `same database id, but different ${facts.doi === false ? "DOIs" : "titles"}`;
  if (facts.notice === false || likeness === "sibling") return undefined;
  if (pair.sharesDoi && facts.authors && !facts.title) return "same DOI and authors, but different titles";
  if (likeness === undefined || likeness === "different") {
    const samePlace = facts.authors && facts.venue && facts.volume && facts.pages;
    return samePlace ? "same authors, volume and page, but not the same title" : undefined;
  }
  if (!isWorthALook(pair)) return undefined;

  const title = facts.title ? "same title" : "similar titles";
  const forms = facts.form === false ? [a.form, b.form] : [];
  if (forms.includes("preprint")) return `${title}; one is a preprint`;
  if (forms.includes("abstract")) return `${title}; one is a conference abstract`;
  const [, difference = "too little else agrees"] = DIFFERENCES.find(([point]) => facts[point] === false) ?? [];
  return `${title}, but ${difference}`;
}
