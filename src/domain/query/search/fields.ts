// The field tags that a search equation may use, such as `TI=`, `[tiab]` and `PUBYEAR`.
import { parseLanguage } from "../../records/language.js";
import { parseWorkType } from "../../records/work-type.js";
import type { Expression, SearchScope } from "./expression.js";

/** A field that is searched for words. `note` tells the user how our search differs from the database's. */
export type TextField = { scope: SearchScope; note?: string };
/** A field that limits results by year, type or language. `expects` describes a valid value in error messages. */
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

const toFacet = (kind: "type" | "language", value: string | undefined): Expression | undefined =>
  value === undefined ? undefined : { kind, value };

/** The tags of Web of Science, Scopus, PubMed, Ovid and Cochrane that we can search. */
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
      read: (value) => toFacet("type", SCOPUS_TYPES.get(value.toLowerCase()) ?? parseWorkType(value)),
    },
  ],
  [
    "la lang language",
    { expects: "a language such as English", read: (value) => toFacet("language", parseLanguage(value)) },
  ],
];

/**
 * Scopus tags that we cannot search. They are listed so that they cause an error: unlike `AU=` and `[mh]`, they look
 * like ordinary words.
 */
const UNSUPPORTED = new Set(
  `key authkey indexterms auth author-name authlastname firstauth au-id af-id affil affilcountry affilorg srctitle
  exactsrctitle srctype subjarea exactkeyword doi issn isbn ref fund-all fund-sponsor pubstage oa chem casregnumber
  title-abs-key-auth`.split(/\s+/),
);

const BY_TAG = new Map(FIELDS.flatMap(([tags, field]) => tags.split(" ").map((tag) => [tag, field])));
const normalizeTag = (tag: string): string => tag.toLowerCase().replace(/\s/g, "");

export const findField = (tag: string): Field | undefined => BY_TAG.get(normalizeTag(tag));
export const isTag = (word: string): boolean => BY_TAG.has(normalizeTag(word)) || UNSUPPORTED.has(normalizeTag(word));
