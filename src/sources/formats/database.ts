import type { Database } from "../../domain/records/record.js";

const DATABASE_PATTERNS: [Database, RegExp][] = [
  // Embase names MEDLINE as the database of the records that it took from there.
  ["other", /embase\.com\//],
  ["scopus", /^scopus$|scopus\.com\//im],
  ["wos", /^(?:WOS|ISI):|^web of science/im],
  // EBSCO names MEDLINE by a code (`cmedm`, `mdc`, `mnh`). Ovid may name it only in a URL.
  [
    "pubmed",
    /^(?:pubmed|medline(?: complete| ultimate| with full text)?|nlm|cmedm|mdc|mnh)$|^ovid medline|ovid\.com\/\S*&D=(?:med|prem|mes)/im,
  ],
  ["dimensions", /dimensions\.ai\//],
  ["lens", /lens\.org\//],
];

/** Detects which database a record was exported from, given its database field, accession number and URLs. */
export function detectDatabase(fields: (string | undefined)[]): Database {
  const text = fields.join("\n");
  return DATABASE_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] ?? "other";
}
