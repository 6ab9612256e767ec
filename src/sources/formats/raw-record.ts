import { distinct, distinctBy } from "../../domain/common/collections.js";
import { plainText } from "../../domain/common/markup.js";
import { parsePmid } from "../../domain/records/identifiers.js";
import { languageCode } from "../../domain/records/language.js";
import type { Author, Database, Institution, SourceRecord } from "../../domain/records/record.js";
import { workType } from "../../domain/records/work-type.js";
import { doiOf, identifiersIn } from "./fields/identifiers.js";
import { parseCount, parseDate, parseNumbering, parsePages, parseYear } from "./fields/numbers.js";

type Texts = (string | undefined)[];

/** A record's values as its file spells them. Each format only says where they are; `recordOf` cleans them. */
export type RawRecord = {
  database: Database;
  /** Fields that may hold the DOI, the likeliest first. */
  dois?: Texts;
  pmid?: string;
  /** Addresses and accession numbers, which may hold further identifiers. */
  links?: Texts;
  title?: string;
  year?: string;
  date?: string;
  abstract?: string;
  venue?: string;
  publisher?: string;
  volume?: string;
  issue?: string;
  /** The first page, or the whole range. */
  pages?: string;
  lastPage?: string;
  articleNumber?: string;
  /** Names of the document type, the most exact first. */
  types?: Texts;
  language?: string;
  citedBy?: string;
  retracted?: boolean;
  authors?: Author[];
  institutions?: Institution[];
  keywords?: string[];
  indexTerms?: string[];
  cites?: number[];
  references?: string[];
};

const PLACEHOLDER = /^\[(?:no (?:abstract|title|source)[a-z ]*|not available)\]\.?$/i;
const PMID_LABEL = /^(?:pubmed|medline|nlm):? ?/i;
const RETRACTED_TITLE = /^\[?retracted(?: article| chapter)?[:\]]|\(retracted article\b/i;

function clean(text: string | undefined): string | undefined {
  const plain = text && plainText(text);
  return plain && !(plain[0] === "[" && PLACEHOLDER.test(plain)) ? plain : undefined;
}

function parsed<Value>(texts: Texts, parse: (text: string) => Value | undefined): Value | undefined {
  for (const text of texts) {
    const value = text === undefined ? undefined : parse(text);
    if (value !== undefined) return value;
  }
  return undefined;
}

const cleanList = (texts: Texts = []): string[] => texts.map(clean).filter((text) => text !== undefined);

/** `*` marks a major term. */
const terms = (texts: string[] = []): string[] =>
  distinct(cleanList(texts.map((text) => (text[0] === "*" ? text.slice(1) : text))));

const withCleanNames = <Named extends { name: string }>(all: Named[] = []): Named[] =>
  all.map((named) => ({ ...named, name: clean(named.name) ?? "" })).filter(({ name }) => name);

function pagesOf({ pages, lastPage, articleNumber }: RawRecord): Pick<SourceRecord, "firstPage" | "lastPage"> {
  const first = parsePages(clean(pages) ?? "");
  if (first.firstPage === undefined) return { firstPage: parsed([clean(articleNumber)], parseNumbering) };
  const last = first.lastPage ?? parsePages(clean(lastPage) ?? "").firstPage;
  return last === undefined || first.lastPage ? first : parsePages(`${first.firstPage}-${last}`);
}

export function normalizeRawRecord(draft: RawRecord): SourceRecord {
  const linked = identifiersIn(cleanList(draft.links));
  const title = clean(draft.title);
  const types = cleanList(draft.types);
  const date = parsed([draft.date], parseDate);
  const year = parsed([draft.year, date, draft.date], parseYear);
  const retracted =
    draft.retracted ||
    RETRACTED_TITLE.test(title ?? "") ||
    types.some((type) => /retracted publication|^retracted$/i.test(type));
  return {
    database: draft.database,
    ...linked,
    // An address may point to another version of the work, so it counts only where the DOI field is empty.
    doi: draft.dois?.some(clean) ? parsed(draft.dois, doiOf) : linked.doi,
    pmid:
      parsed([draft.pmid], (text) => parsePmid(String(parseCount(text) ?? text.replace(PMID_LABEL, "")))) ??
      linked.pmid,
    title,
    year,
    // An online-first date can lie in the year before the issue's.
    date: date?.startsWith(String(year)) ? date : undefined,
    abstract: clean(draft.abstract),
    venue: clean(draft.venue),
    publisher: clean(draft.publisher),
    volume: parsed([clean(draft.volume)], parseNumbering),
    issue: parsed([clean(draft.issue)], parseNumbering),
    ...pagesOf(draft),
    type: parsed(types, workType),
    language: parsed([draft.language], languageCode),
    citedByCount: parsed([draft.citedBy], parseCount),
    retracted: retracted || undefined,
    authors: withCleanNames(draft.authors),
    institutions: distinctBy(withCleanNames(draft.institutions), ({ id, name, country }) => id ?? `${name}|${country}`),
    keywords: terms(draft.keywords),
    indexTerms: terms(draft.indexTerms),
    cites: distinct(draft.cites ?? []),
    references: cleanList(draft.references),
  };
}
