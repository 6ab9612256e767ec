import { languageCode } from "../../records/language.js";
import { workType } from "../../records/work-type.js";
import type { Expression, Scope } from "./expression.js";

export type TextField = { scope: Scope; note?: string };
export type LimitField = { expects: string; read(value: string): Expression | undefined };
export type Field = TextField | LimitField;

const SCOPUS_TYPES = new Map(
  Object.entries({
    ar: "article",
    re: "review",
    cp: "conference-paper",
    ch: "book-chapter",
    bk: "book",
    ed: "editorial",
    le: "letter",
    er: "erratum",
    dp: "data-paper",
  }),
);

function readYears(value: string): Expression | undefined {
  const [, from, to = from] = /^(\d{4})(?:\s*[-–:]\s*(\d{4}))?$/.exec(value) ?? [];
  return from !== undefined && from <= to ? { kind: "years", from: Number(from), to: Number(to) } : undefined;
}

const facet = (kind: "type" | "language", value: string | undefined): Expression | undefined =>
  value === undefined ? undefined : { kind, value };

/** The tags of Web of Science, Scopus, PubMed, Ovid and Cochrane that have a counterpart. */
const FIELDS: [tags: string, field: Field][] = [
  ["ti title", { scope: "title" }],
  ["tiab ti,ab ab,ti title-abs title/abstract", { scope: "text" }],
  [
    "ts topic title-abs-key ti,ab,kw ti,ab,kf ab,ti,kw tw,kw tw,kf tw mp",
    { scope: "text", note: "searches titles and abstracts; keywords are not searched" },
  ],
  ["ab abs abstract", { scope: "text", note: "searches titles as well as abstracts" }],
  ["all allfields af", { scope: "text", note: "searches titles and abstracts only" }],
  ["py pubyear dp pdat", { expects: "a year or a range such as 2010-2020", read: readYears }],
  [
    "dt doctype pt",
    {
      expects: "a document type such as article or review",
      read: (value) => facet("type", SCOPUS_TYPES.get(value.toLowerCase()) ?? workType(value)),
    },
  ],
  [
    "la lang language",
    { expects: "a language such as English", read: (value) => facet("language", languageCode(value)) },
  ],
];

/** Scopus tags with no counterpart. Unlike `AU=` and `[mh]`, they would pass for words if they were not listed. */
const UNSUPPORTED = new Set(
  `key authkey indexterms auth author-name authlastname firstauth au-id af-id affil affilcountry affilorg srctitle
  exactsrctitle srctype subjarea exactkeyword doi issn isbn ref fund-all fund-sponsor pubstage oa chem casregnumber
  title-abs-key-auth`.split(/\s+/),
);

const BY_TAG = new Map(FIELDS.flatMap(([tags, field]) => tags.split(" ").map((tag) => [tag, field])));
const keyOf = (tag: string): string => tag.toLowerCase().replace(/\s/g, "");

export const fieldOf = (tag: string): Field | undefined => BY_TAG.get(keyOf(tag));
export const isTag = (word: string): boolean => BY_TAG.has(keyOf(word)) || UNSUPPORTED.has(keyOf(word));
