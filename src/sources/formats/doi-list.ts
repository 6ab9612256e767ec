import { parseOpenAlexId } from "../../domain/records/identifiers.js";
import { findIdentifiers, parseDoiField } from "./fields/identifiers.js";
import { splitList } from "./fields/lists.js";
import { createEntry, type Entry, type Format, quoteValue } from "./format.js";

const BULLET = /^(?:[-*•]|\d{1,6}[.)]|\[\d{1,6}\])\s+/;
// A DOI can hold commas and semicolons itself, so they separate only where another identifier begins.
const SEPARATOR = /[\s,;"](?<!doi:? )(?="?(?:https?:|doi\b|10\.\d{4,9}\/))/i;
const NOT_AN_ITEM = /^(?:#|\/\/|sep=|dois?:?$|$)/i;
const MAX_ITEM_LENGTH = 500;

/** Splits a line into identifiers, and removes bullets, quotation marks and list punctuation. */
const splitLine = (line: string): string[] =>
  splitList(line.replace(BULLET, ""), SEPARATOR)
    .map((item) =>
      item
        .slice(0, MAX_ITEM_LENGTH)
        .replace(/^["'[]+|["',;\s]+$|(?<=["'])\]$/g, "")
        .replace(/["']$/, ""),
    )
    .filter(Boolean);

function isIdentifier(item: string): boolean {
  const doi = parseDoiField(item);
  if (doi) return !/\s/.test(doi);
  return parseOpenAlexId(item) !== undefined || findIdentifiers([item]).pmid !== undefined;
}

function* read(text: string): Generator<Entry> {
  for (const [at, content] of text.split("\n").entries()) {
    if (NOT_AN_ITEM.test(content.trim())) continue;
    for (const item of splitLine(content.trim())) {
      const line = at + 1;
      if (!isIdentifier(item)) yield { line, fault: `${quoteValue(item)} is not a DOI` };
      else
        yield createEntry({ line, size: item.length }, () => ({
          database: "other",
          dois: [parseDoiField(item)],
          links: [item],
        }));
    }
  }
}

function detect(head: string): number {
  const lines = splitList(head, "\n")
    .filter((line) => !NOT_AN_ITEM.test(line))
    .slice(0, 200);
  // A DOI can contain a comma, but if most lines have one, the file is a table without a header.
  const isListed = (item: string): boolean => isIdentifier(item) && (lines.length === 1 || !item.includes(","));
  const listed = lines.filter((line) => splitLine(line).slice(0, 1).some(isListed));
  return listed.length > 0 && listed.length >= lines.length / 2 ? head.indexOf(listed[0]) : -1;
}

/** A plain list of DOIs, OpenAlex ids or labelled PMIDs, one or more to a line. */
export const doiList: Format = { name: "doi-list", detect, read };
