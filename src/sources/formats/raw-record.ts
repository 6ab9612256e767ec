import { distinct, omitIfEmpty } from "../../domain/common/collections.js";
import { toPlainText } from "../../domain/common/markup.js";
import { parsePmid } from "../../domain/records/identifiers.js";
import { parseLanguage } from "../../domain/records/language.js";
import type { Author, Database, Institution, SourceRecord } from "../../domain/records/record.js";
import { parseWorkType } from "../../domain/records/work-type.js";
import { type Affiliation, linkAffiliations, parseCorrespondingAuthor } from "./fields/affiliations.js";
import { findIdentifiers, findIssns, parseDoiField } from "./fields/identifiers.js";
import { findFullTextLinks } from "./fields/links.js";
import { parseCount, parseDate, parseNumbering, parsePages, parseYear } from "./fields/numbers.js";
import { findRegistryNumbers } from "./fields/registry-numbers.js";

type Texts = (string | undefined)[];

/** A record's fields as written in its file. Each format's reader fills one in, and `normalizeRawRecord` cleans it. */
export type RawRecord = {
  database: Database;
  /** Fields that may hold the DOI, the likeliest first. */
  dois?: Texts;
  pmid?: string;
  /** URLs and accession numbers, which may contain further identifiers. */
  links?: Texts;
  /** Links that the source says lead to a PDF. */
  pdfLinks?: Texts;
  /** Fields that hold registry numbers, among other text. Without one, the abstract is searched. */
  registryNumbers?: Texts;
  /** The DOIs of the work's other versions. */
  versions?: Texts;
  title?: string;
  year?: string;
  date?: string;
  abstract?: string;
  venue?: string;
  publisher?: string;
  /** Fields that hold ISSNs, perhaps among ISBNs. */
  issns?: Texts;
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
  editors?: Author[];
  corresponding?: { name?: string; address?: string };
  affiliations?: Affiliation[];
  /** Institutions that the source lists without an address or authors. */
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
  const plain = text && toPlainText(text);
  return plain && !(plain[0] === "[" && PLACEHOLDER.test(plain)) ? plain : undefined;
}

function parseFirst<Value>(texts: Texts, parse: (text: string) => Value | undefined): Value | undefined {
  for (const text of texts) {
    const value = text === undefined ? undefined : parse(text);
    if (value !== undefined) return value;
  }
  return undefined;
}

const cleanList = (texts: Texts = []): string[] => texts.map(clean).filter((text) => text !== undefined);

/** Cleans keywords or index terms, and removes the `*` that marks a major term. */
const cleanTerms = (texts: string[] = []): string[] =>
  distinct(cleanList(texts.map((text) => (text[0] === "*" ? text.slice(1) : text))));

const cleanNames = <Named extends { name: string }>(all: Named[] = []): Named[] =>
  all.map((named) => ({ ...named, name: clean(named.name) ?? "" })).filter(({ name }) => name);

function readPages({ pages, lastPage, articleNumber }: RawRecord): Pick<SourceRecord, "firstPage" | "lastPage"> {
  const first = parsePages(clean(pages) ?? "");
  if (first.firstPage === undefined) return { firstPage: parseFirst([clean(articleNumber)], parseNumbering) };
  const last = first.lastPage ?? parsePages(clean(lastPage) ?? "").firstPage;
  return last === undefined || first.lastPage ? first : parsePages(`${first.firstPage}-${last}`);
}

/** Parses and cleans the fields of a raw record. A value that cannot be parsed is left out. */
export function normalizeRawRecord(raw: RawRecord): SourceRecord {
  const links = cleanList(raw.links);
  const linked = findIdentifiers(links);
  const abstract = clean(raw.abstract);
  const registered = findRegistryNumbers(cleanList(raw.registryNumbers).join(" "));
  const title = clean(raw.title);
  const types = cleanList(raw.types);
  const date = parseFirst([raw.date], parseDate);
  const year = parseFirst([raw.year, date, raw.date], parseYear);
  const retracted =
    raw.retracted ||
    RETRACTED_TITLE.test(title ?? "") ||
    types.some((type) => /retracted publication|^retracted$/i.test(type));
  return {
    database: raw.database,
    ...linked,
    // A URL may point to another version of the work, so its DOI is used only if the DOI field is empty.
    doi: raw.dois?.some(clean) ? parseFirst(raw.dois, parseDoiField) : linked.doi,
    pmid:
      parseFirst([raw.pmid], (text) => parsePmid(String(parseCount(text) ?? text.replace(PMID_LABEL, "")))) ??
      linked.pmid,
    title,
    year,
    // Drop a date that disagrees with the year: an online-first date can be in the year before the issue's.
    date: date?.startsWith(String(year)) ? date : undefined,
    abstract,
    venue: clean(raw.venue),
    publisher: clean(raw.publisher),
    issn: omitIfEmpty(findIssns(cleanList(raw.issns).join(" "))),
    volume: parseFirst([clean(raw.volume)], parseNumbering),
    issue: parseFirst([clean(raw.issue)], parseNumbering),
    ...readPages(raw),
    type: parseFirst(types, parseWorkType),
    language: parseFirst([raw.language], parseLanguage),
    citedByCount: parseFirst([raw.citedBy], parseCount),
    retracted: retracted || undefined,
    ...findFullTextLinks(links, cleanList(raw.pdfLinks)),
    registryNumbers: omitIfEmpty(registered.length > 0 ? registered : findRegistryNumbers(abstract ?? "")),
    versions: omitIfEmpty(distinct(cleanList(raw.versions).flatMap((text) => parseDoiField(text) ?? []))),
    editors: omitIfEmpty(cleanNames(raw.editors)),
    corresponding: raw.corresponding && parseCorrespondingAuthor(raw.corresponding),
    ...linkAffiliations(cleanNames(raw.authors), [
      ...(raw.affiliations ?? []),
      ...(raw.institutions ?? []).map((institution) => ({ institution })),
    ]),
    keywords: cleanTerms(raw.keywords),
    indexTerms: cleanTerms(raw.indexTerms),
    cites: distinct(raw.cites ?? []),
    references: cleanList(raw.references),
  };
}
