import { parseOpenAlexId } from "../../domain/records/identifiers.js";
import { doiOf, identifiersIn } from "./fields/identifiers.js";
import { items } from "./fields/lists.js";
import { type Entry, entryOf, type Format, quoted } from "./format.js";

const BULLET = /^(?:[-*•]|\d{1,6}[.)]|\[\d{1,6}\])\s+/;
// A DOI can hold commas and semicolons itself, so they separate only where another identifier begins.
const BETWEEN = /[\s,;"](?<!doi:? )(?="?(?:https?:|doi\b|10\.\d{4,9}\/))/i;
const NOT_AN_ITEM = /^(?:#|\/\/|sep=|dois?:?$|$)/i;
const LONGEST_ITEM = 500;

/** The identifiers on a line, without bullets, quotes and the punctuation of a list. */
const itemsOf = (line: string): string[] =>
  items(line.replace(BULLET, ""), BETWEEN)
    .map((item) =>
      item
        .slice(0, LONGEST_ITEM)
        .replace(/^["'[]+|["',;\s]+$|(?<=["'])\]$/g, "")
        .replace(/["']$/, ""),
    )
    .filter(Boolean);

function isIdentifier(item: string): boolean {
  const doi = doiOf(item);
  if (doi) return !/\s/.test(doi);
  return parseOpenAlexId(item) !== undefined || identifiersIn([item]).pmid !== undefined;
}

function* read(text: string): Generator<Entry> {
  for (const [at, content] of text.split("\n").entries()) {
    if (NOT_AN_ITEM.test(content.trim())) continue;
    for (const item of itemsOf(content.trim())) {
      const line = at + 1;
      if (!isIdentifier(item)) yield { line, fault: `${quoted(item)} is not a DOI` };
      else
        yield entryOf({ line, size: item.length }, () => ({ database: "other", dois: [doiOf(item)], links: [item] }));
    }
  }
}

function detect(head: string): number {
  const lines = items(head, "\n")
    .filter((line) => !NOT_AN_ITEM.test(line))
    .slice(0, 200);
  // A DOI can hold a comma, but lines that mostly do are a table without its header.
  const isListed = (item: string): boolean => isIdentifier(item) && (lines.length === 1 || !item.includes(","));
  const listed = lines.filter((line) => itemsOf(line).slice(0, 1).some(isListed));
  return listed.length > 0 && listed.length >= lines.length / 2 ? head.indexOf(listed[0]) : -1;
}

export const doiList: Format = { name: "doi-list", detect, read };
