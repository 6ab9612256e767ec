import type { Database } from "../../domain/records/record.js";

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
