import { distinct, distinctBy } from "../../domain/common/collections.js";
import { plainText } from "../../domain/common/markup.js";
import { parseDoi, parseOpenAlexId, parseOrcid, parsePmid, workNumber } from "../../domain/records/identifiers.js";
import { languageCode } from "../../domain/records/language.js";
import type { Author, Institution, SourceRecord } from "../../domain/records/record.js";
import { workType } from "../../domain/records/work-type.js";
import { extractAbstract, rebuildAbstract } from "./openalex-abstract.js";

/** OpenAlex's automatic keywords that score below this are mostly too general or take a word in the wrong sense. */
const MIN_TAG_SCORE = 0.4;
/** Ids that OpenAlex once gave to every unknown or deleted author. */
const PLACEHOLDER_AUTHORS = new Set(["A9999999999", "A5317838346"]);
const WORK_URL = "https://openalex.org/W";

type Fields = Record<string, unknown>;

// Any field may be null, absent or of another type, so each is read through one of these.
const fields = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const text = (value: unknown): string | undefined => (typeof value === "string" ? plainText(value) : undefined);
const count = (value: unknown, most: number): number | undefined =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most ? value : undefined;
const parsed = <Value>(value: unknown, parse: (text: string) => Value | undefined): Value | undefined =>
  typeof value === "string" ? parse(value) : undefined;
const parseEntityId = (url: string): string | undefined => /[AI]\d+$/.exec(url)?.[0];

function readAuthor(authorship: Fields): Author | undefined {
  const author = fields(authorship.author);
  const id = parsed(author.id, parseEntityId);
  const known = id !== undefined && !PLACEHOLDER_AUTHORS.has(id);
  const [shown, raw] = [text(author.display_name), text(authorship.raw_author_name)];
  const name = known ? (shown ?? raw ?? id) : (raw ?? (id === undefined ? shown : undefined));
  return name === undefined ? undefined : { name, id: known ? id : undefined, orcid: parsed(author.orcid, parseOrcid) };
}

function readInstitution(value: unknown): Institution | undefined {
  const institution = fields(value);
  const id = parsed(institution.id, parseEntityId);
  const name = text(institution.display_name) ?? id;
  return name === undefined ? undefined : { name, id, country: text(institution.country_code)?.toUpperCase() };
}

/** Reads the automatic keywords. The 2023 schema has `concepts` in place of `keywords`, with scores as strings. */
function readTags(work: Fields): string[] {
  const tags = list(work.keywords === undefined ? work.concepts : work.keywords).map(fields);
  return distinct(
    tags
      .filter((tag) => Number(tag.score ?? 1) >= MIN_TAG_SCORE)
      .map((tag) => text(tag.display_name ?? tag.keyword))
      .filter((tag) => tag !== undefined),
  );
}

function parseCitedWorkNumber(value: unknown): number | undefined {
  if (typeof value !== "string") return undefined;
  const quick = value.startsWith(WORK_URL) ? count(Number(value.slice(WORK_URL.length)), 1e12 - 1) : undefined;
  if (quick) return quick;
  const id = parseOpenAlexId(value);
  return id && workNumber(id);
}

/** Converts an OpenAlex Work of the 2023 or 2026 schema to a record. Returns `undefined` if it has no work id. */
export function workToRecord(value: unknown, abstract?: string): SourceRecord | undefined {
  const work = fields(value);
  const openalex = parsed(work.id, parseOpenAlexId);
  if (openalex === undefined) return undefined;
  const [ids, biblio, location, host] = [work.ids, work.biblio, work.primary_location, work.host_venue].map(fields);
  const source = fields(location.source);
  const authorships = list(work.authorships).map(fields);
  const institutions = authorships.flatMap((authorship) => list(authorship.institutions).map(readInstitution));
  return {
    database: "openalex",
    openalex,
    doi: parsed(work.doi ?? ids.doi, parseDoi),
    pmid: parsed(ids.pmid, parsePmid),
    title: text(work.title) ?? text(work.display_name),
    year: count(work.publication_year, 9999),
    date: parsed(work.publication_date, (date) => /^\d{4}-\d\d-\d\d/.exec(date)?.[0]),
    abstract: text(abstract ?? rebuildAbstract(work.abstract_inverted_index) ?? work.abstract),
    venue: text(source.display_name) ?? text(host.display_name) ?? text(location.raw_source_name),
    publisher: text(source.host_organization_name) ?? text(host.publisher),
    volume: text(biblio.volume),
    issue: text(biblio.issue),
    firstPage: text(biblio.first_page),
    lastPage: text(biblio.last_page),
    type: parsed(work.type, workType),
    language: parsed(work.language, languageCode),
    citedByCount: count(work.cited_by_count, 2 ** 31 - 1),
    retracted: work.is_retracted === true || undefined,
    authors: authorships.map(readAuthor).filter((author) => author !== undefined),
    institutions: distinctBy(
      institutions.filter((institution) => institution !== undefined),
      (institution) => institution.id ?? institution.name,
    ),
    keywords: [],
    indexTerms: readTags(work),
    cites: distinct(list(work.referenced_works).map(parseCitedWorkNumber)).filter((number) => number !== undefined),
    references: [],
  };
}

/**
 * Gives the same result as `workToRecord(JSON.parse(line))`, several times faster. Throws a `SyntaxError` on invalid
 * JSON.
 */
export function parseWork(line: string): SourceRecord | undefined {
  const extracted = extractAbstract(line);
  return workToRecord(JSON.parse(extracted?.rest ?? line), extracted?.abstract);
}
