import type { Database } from "../../../domain/record.js";

const SIGNS: [Database, RegExp][] = [
  // Embase names MEDLINE as the database of the records that it took from there.
  ["other", /embase\.com\//],
  ["scopus", /^scopus$|scopus\.com\//im],
  ["wos", /^(?:WOS|ISI):|^web of science/im],
  // EBSCO goes by a code, and Ovid may name its database only in an address.
  [
    "pubmed",
    /^(?:pubmed|medline(?: complete| ultimate| with full text)?|nlm|cmedm|mdc|mnh)$|^ovid medline|ovid\.com\/\S*&D=(?:med|prem|mes)/im,
  ],
  ["dimensions", /dimensions\.ai\//],
  ["lens", /lens\.org\//],
];

/** The database behind a RIS or BibTeX record, from its database field, accession number and addresses. */
export function databaseOf(signs: (string | undefined)[]): Database {
  const text = signs.join("\n");
  return SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? "other";
}

/** The count in a note such as `Cited By: 12` or `Times Cited in Web of Science Core Collection: 12`. */
export const citedByInNote = (note: string): string | undefined =>
  /\b(?:cited by|times cited[a-z ]{0,40})(?: \(since \d{4}\))? ?:? {0,3}(\d{1,3}(?:,\d{3})+|\d+)/i.exec(note)?.[1];

export const retractedInNote = (note: string | undefined): boolean => /^retracted\.?$/im.test(note ?? "");
