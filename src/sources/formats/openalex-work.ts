import { distinct, omitIfEmpty } from "../../domain/common/collections.js";
import { toPlainText } from "../../domain/common/markup.js";
import { parseDoi, parseOpenAlexId, parseOrcid, parsePmid, workNumber } from "../../domain/records/identifiers.js";
import { parseLanguage } from "../../domain/records/language.js";
import type { Author, CorrespondingAuthor, Institution, SourceRecord } from "../../domain/records/record.js";
import { findRegistryNumbers } from "../../domain/records/registry-numbers.js";
import { parseWorkType } from "../../domain/records/work-type.js";
import { findIssns, parseRor } from "./fields/identifiers.js";
import { isFullTextLink } from "./fields/links.js";
import { asCount, asList, asObject, type JsonObject, parseText } from "./json-values.js";
import { extractAbstract, rebuildAbstract } from "./openalex-abstract.js";

/** OpenAlex's automatic keywords that score below this are mostly too general or take a word in the wrong sense. */
const MIN_TAG_SCORE = 0.4;
/** Ids that OpenAlex once gave to every unknown or deleted author. */
const PLACEHOLDER_AUTHORS = new Set(["A9999999999", "A5317838346"]);
const WORK_URL = "https://openalex.org/W";

const asPlainText = (value: unknown): string | undefined => parseText(value, toPlainText);
const parseEntityId = (url: string): string | undefined => /[AI]\d+$/.exec(url)?.[0];

function readAuthor(authorship: JsonObject): Author | undefined {
  const author = asObject(authorship.author);
  const id = parseText(author.id, parseEntityId);
  const known = id !== undefined && !PLACEHOLDER_AUTHORS.has(id);
  const [shown, raw] = [asPlainText(author.display_name), asPlainText(authorship.raw_author_name)];
  const name = known ? (shown ?? raw ?? id) : (raw ?? (id === undefined ? shown : undefined));
  return name === undefined
    ? undefined
    : { name, id: known ? id : undefined, orcid: parseText(author.orcid, parseOrcid) };
}

function readInstitution(value: unknown): Institution | undefined {
  const institution = asObject(value);
  const id = parseText(institution.id, parseEntityId);
  const name = asPlainText(institution.display_name) ?? id;
  return name === undefined
    ? undefined
    : {
        name,
        id,
        ror: parseText(institution.ror, parseRor),
        country: asPlainText(institution.country_code)?.toUpperCase(),
      };
}

type People = Pick<SourceRecord, "authors" | "institutions" | "corresponding">;

/**
 * Reads the authors and their institutions. OpenAlex has already parsed the raw addresses, and they would make a record
 * half as large again, so only the corresponding author's is kept.
 */
function readAuthorships(authorships: JsonObject[]): People {
  const authors: Author[] = [];
  const institutions = new Map<string, Institution>();
  let corresponding: CorrespondingAuthor | undefined;
  for (const authorship of authorships) {
    const author = readAuthor(authorship);
    const own = asList(authorship.institutions)
      .map(readInstitution)
      .filter((institution) => institution !== undefined);
    for (const institution of own) {
      const key = institution.id ?? institution.name;
      if (!institutions.has(key)) institutions.set(key, institution);
    }
    if (!author) continue;
    if (own.length > 0) author.affiliations = own.length === 1 ? [own[0].name] : distinct(own.map(({ name }) => name));
    authors.push(author);
    if (authorship.is_corresponding === true) {
      corresponding ??= {
        name: author.name,
        address: asPlainText(asList(authorship.raw_affiliation_strings)[0] ?? authorship.raw_affiliation_string),
        country: own[0]?.country ?? asPlainText(asList(authorship.countries)[0]),
      };
    }
  }
  return { corresponding, authors, institutions: [...institutions.values()] };
}

const findLink = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === "string" && isFullTextLink(value));

/** Reads the automatic keywords. The 2023 schema has `concepts` in place of `keywords`, with scores as strings. */
function readTags(work: JsonObject): string[] {
  const tags = asList(work.keywords ?? work.concepts).map(asObject);
  return distinct(
    tags
      .filter((tag) => Number(tag.score ?? 1) >= MIN_TAG_SCORE)
      .map((tag) => asPlainText(tag.display_name ?? tag.keyword))
      .filter((tag) => tag !== undefined),
  );
}

function parseCitedWorkNumber(value: unknown): number | undefined {
  if (typeof value !== "string") return undefined;
  const quick = value.startsWith(WORK_URL) ? asCount(Number(value.slice(WORK_URL.length)), 1e12 - 1) : undefined;
  if (quick) return quick;
  const id = parseOpenAlexId(value);
  return id && workNumber(id);
}

/** Converts an OpenAlex Work of the 2023 or 2026 schema to a record. Returns `undefined` if it has no work id. */
export function workToRecord(value: unknown, abstract?: string): SourceRecord | undefined {
  const work = asObject(value);
  const openalex = parseText(work.id, parseOpenAlexId);
  if (openalex === undefined) return undefined;
  const [ids, biblio, location, host] = [work.ids, work.biblio, work.primary_location, work.host_venue].map(asObject);
  const source = asObject(location.source);
  const open = asObject(work.best_oa_location);
  const text = asPlainText(abstract ?? rebuildAbstract(work.abstract_inverted_index) ?? work.abstract);
  const { corresponding, authors, institutions } = readAuthorships(asList(work.authorships).map(asObject));
  return {
    database: "openalex",
    openalex,
    doi: parseText(work.doi ?? ids.doi, parseDoi),
    pmid: parseText(ids.pmid, parsePmid),
    title: asPlainText(work.title) ?? asPlainText(work.display_name),
    year: asCount(work.publication_year, 9999),
    date: parseText(work.publication_date, (date) => /^\d{4}-\d\d-\d\d/.exec(date)?.[0]),
    abstract: text,
    venue: asPlainText(source.display_name) ?? asPlainText(host.display_name) ?? asPlainText(location.raw_source_name),
    publisher: asPlainText(source.host_organization_name) ?? asPlainText(host.publisher),
    issn: omitIfEmpty(
      findIssns(
        asList(source.issn ?? source.issn_l ?? host.issn)
          .filter((issn) => typeof issn === "string")
          .join(" "),
      ),
    ),
    volume: asPlainText(biblio.volume),
    issue: asPlainText(biblio.issue),
    firstPage: asPlainText(biblio.first_page),
    lastPage: asPlainText(biblio.last_page),
    type: parseText(work.type, parseWorkType),
    language: parseText(work.language, parseLanguage),
    citedByCount: asCount(work.cited_by_count, 2 ** 31 - 1),
    retracted: work.is_retracted === true || undefined,
    url: findLink(open.landing_page_url, location.landing_page_url),
    pdfUrl: findLink(open.pdf_url, location.pdf_url),
    registryNumbers: omitIfEmpty(findRegistryNumbers(text ?? "")),
    corresponding,
    authors,
    institutions,
    keywords: [],
    indexTerms: readTags(work),
    cites: distinct(asList(work.referenced_works).map(parseCitedWorkNumber)).filter((number) => number !== undefined),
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
