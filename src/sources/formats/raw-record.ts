import { distinct, omitIfEmpty } from "../../domain/common/collections.js";
import { parsePmid } from "../../domain/records/identifiers.js";
import { parseLanguage } from "../../domain/records/language.js";
import type { Author, Database, Institution, SourceRecord } from "../../domain/records/record.js";
import { findRegistryNumbers, isRegistryNumber } from "../../domain/records/registry-numbers.js";
import { parseWorkType } from "../../domain/records/work-type.js";
import {
  type Affiliation,
  linkAffiliations,
  parseCorrespondingAuthor,
  type RawCorresponding,
} from "./fields/affiliations.js";
import { findIdentifiers, findIssns, parseDoiField } from "./fields/identifiers.js";
import { findFullTextLinks } from "./fields/links.js";
import { parseCount, parseDate, parseNumbering, parsePages, parseYear } from "./fields/numbers.js";
import { cleanValue } from "./fields/placeholders.js";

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
  /** Set for a trial register's own record: the register's name and the trial's number in it. */
  registration?: { register: string; number?: string };
  title?: string;
  protectedWords?: string[];
  year?: string;
  date?: string;
  abstract?: string;
  venue?: string;
  publisher?: string;
  /** Fields that hold ISSNs, perhaps among ISBNs. */
  issns?: Texts;
  volume?: string;
  issue?: string;
  chapter?: string;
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
  corresponding?: RawCorresponding;
  affiliations?: Affiliation[];
  /** Addresses that the source lists apart from its institutions. */
  addresses?: Texts;
  /** Institutions that the source lists without an address or authors. */
  institutions?: Institution[];
  keywords?: string[];
  indexTerms?: string[];
  cites?: number[];
  references?: string[];
};

const PMID_LABEL = /^(?:pubmed|medline|nlm):? ?/i;
const RETRACTED_TITLE = /^\[?retracted(?: article| chapter)?[:\]]|\(retracted article\b/i;

function parseFirst<Value>(texts: Texts, parse: (text: string) => Value | undefined): Value | undefined {
  for (const text of texts) {
    const value = text === undefined ? undefined : parse(text);
    if (value !== undefined) return value;
  }
  return undefined;
}

const cleanList = (texts: Texts = []): string[] => texts.map(cleanValue).filter((text) => text !== undefined);

/** Cleans keywords or index terms, and removes the `*` that marks a major term. */
const cleanTerms = (texts: string[] = []): string[] =>
  distinct(cleanList(texts.map((text) => (text[0] === "*" ? text.slice(1) : text))));

const cleanNames = <Named extends { name: string }>(all: Named[] = []): Named[] =>
  all.map((named) => ({ ...named, name: cleanValue(named.name) ?? "" })).filter(({ name }) => name);

function readPages({ pages, lastPage, articleNumber }: RawRecord): Pick<SourceRecord, "firstPage" | "lastPage"> {
  const first = parsePages(cleanValue(pages) ?? "");
  if (first.firstPage === undefined) return { firstPage: parseFirst([cleanValue(articleNumber)], parseNumbering) };
  const last = first.lastPage ?? parsePages(cleanValue(lastPage) ?? "").firstPage;
  return last === undefined || first.lastPage ? first : parsePages(`${first.firstPage}-${last}`);
}

function readRegistryNumbers({ registration, registryNumbers, authors = [] }: RawRecord, abstract = ""): string[] {
  const own = cleanValue(registration?.number);
  if (own) return [findRegistryNumbers(own)[0] ?? own];
  const names = authors.map(({ name }) => name).filter(isRegistryNumber);
  const listed = findRegistryNumbers([...cleanList(registryNumbers), ...names].join(" "));
  return listed.length > 0 ? listed : findRegistryNumbers(abstract);
}

/** Parses and cleans the fields of a raw record. A value that cannot be parsed is left out. */
export function normalizeRawRecord(raw: RawRecord): SourceRecord {
  const links = cleanList(raw.links);
  const linked = findIdentifiers(links);
  const abstract = cleanValue(raw.abstract);
  const authors = cleanNames(raw.authors).filter(({ name }) => !isRegistryNumber(name));
  const title = cleanValue(raw.title);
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
    doi: raw.dois?.some(cleanValue) ? parseFirst(raw.dois, parseDoiField) : linked.doi,
    pmid:
      parseFirst([raw.pmid], (text) => parsePmid(String(parseCount(text) ?? text.replace(PMID_LABEL, "")))) ??
      linked.pmid,
    title,
    protectedWords: omitIfEmpty(raw.protectedWords ?? []),
    year,
    // Drop a date that disagrees with the year: an online-first date can be in the year before the issue's.
    date: date?.startsWith(String(year)) ? date : undefined,
    abstract,
    venue: cleanValue(raw.venue),
    publisher: cleanValue(raw.publisher),
    issn: omitIfEmpty(findIssns(cleanList(raw.issns).join(" "))),
    volume: parseFirst([cleanValue(raw.volume)], parseNumbering),
    issue: parseFirst([cleanValue(raw.issue)], parseNumbering),
    chapter: cleanValue(raw.chapter),
    ...readPages(raw),
    type: parseFirst(types, parseWorkType),
    language: parseFirst([raw.language], parseLanguage),
    citedByCount: parseFirst([raw.citedBy], parseCount),
    retracted: retracted || undefined,
    ...findFullTextLinks(links, cleanList(raw.pdfLinks)),
    registryNumbers: omitIfEmpty(readRegistryNumbers(raw, abstract)),
    versions: omitIfEmpty(distinct(cleanList(raw.versions).flatMap((text) => parseDoiField(text) ?? []))),
    editors: omitIfEmpty(cleanNames(raw.editors)),
    corresponding: raw.corresponding && parseCorrespondingAuthor(raw.corresponding, authors),
    ...linkAffiliations(authors, [
      ...(raw.affiliations ?? []),
      ...(raw.institutions ?? []).map((institution) => ({ institution })),
    ]),
    ...(raw.addresses && { addresses: omitIfEmpty(distinct(cleanList(raw.addresses))) }),
    keywords: cleanTerms(raw.keywords),
    indexTerms: cleanTerms(raw.indexTerms),
    cites: distinct(raw.cites ?? []),
    references: cleanList(raw.references),
  };
}
