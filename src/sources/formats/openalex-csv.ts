import { distinct } from "../../domain/common/collections.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { readCommonColumns } from "./columns.js";
import { splitList } from "./fields/lists.js";
import { workToRecord } from "./openalex-work.js";
import { splitCitedWorks } from "./plain-table.js";
import type { RawRecord } from "./raw-record.js";
import { type Row, toColumnKey } from "./table.js";
import { defineTableFormat } from "./table-format.js";

const readCell = (row: Row, ...headers: string[]): string | undefined => row.get(...headers.map(toColumnKey));

/** Splits a cell at `|` and keeps the empty items, so that positions match those of the related columns. */
const readParallelList = (row: Row, ...headers: string[]): (string | undefined)[] =>
  readCell(row, ...headers)
    ?.split("|")
    .map((item) => (/^(?:|None|nan)$/.test(item.trim()) ? undefined : item)) ?? [];

/** Returns `list` if it has one item for each name. Otherwise positions cannot be matched, and the result is empty. */
const keepIfAligned = <Item>(list: Item[], names: unknown[]): Item[] => (list.length === names.length ? list : []);

/** Reads one string from a printed Python dictionary. The cells of the 2024 export contain these. */
function readPythonString(dictionary: string, key: string): string | undefined {
  const [, single, double] =
    new RegExp(`'${key}': (?:'((?:[^'\\\\]|\\\\.){0,500})'|"([^"]{0,500})")`).exec(dictionary) ?? [];
  return (single ?? double)?.replace(/\\(['\\])/g, "$1");
}

function readInstitutions(row: Row): object[] {
  const dictionaries = splitList(readCell(row, "authorships.institutions"), "|");
  if (dictionaries.length > 0) {
    const keys = ["id", "display_name", "ror", "country_code"];
    return dictionaries.map((text) => Object.fromEntries(keys.map((key) => [key, readPythonString(text, key)])));
  }
  const names = readParallelList(row, "authorships.institutions.display_name", "author_institution_names");
  const ids = keepIfAligned(readParallelList(row, "authorships.institutions.id", "author_institution_ids"), names);
  const codes = keepIfAligned(readParallelList(row, "authorships.institutions.country_code"), names);
  // The list of countries is not aligned with the institutions, so it is used only if it names a single country.
  const countries = distinct(splitList(readCell(row, "authorships.countries"), "|"));
  const shared = countries.length === 1 ? countries[0] : undefined;
  return names.map((display_name, at) => ({ display_name, id: ids[at], country_code: codes[at] ?? shared }));
}

/**
 * Reads authors, institutions and index terms by rebuilding the row as an OpenAlex Work, so that CSV and JSON follow
 * the same rules.
 */
function readLists(row: Row): Partial<SourceRecord> {
  const names = readParallelList(row, "authorships.author.display_name", "authorships.raw_author_name", "author_names");
  const ids = keepIfAligned(readParallelList(row, "authorships.author.id", "author_ids"), names);
  const orcids = keepIfAligned(readParallelList(row, "authorships.author.orcid", "author_orcids"), names);
  const flags = keepIfAligned(readParallelList(row, "authorships.is_corresponding"), names);
  const people = names.map((name, at) => ({
    raw_author_name: name,
    author: { id: ids[at], orcid: orcids[at] },
    is_corresponding: flags[at]?.toLowerCase() === "true",
  }));
  const kind = readCell(row, "keywords.display_name") ? "keywords" : "concepts";
  const tags = readParallelList(row, `${kind}.display_name`);
  const scores = keepIfAligned(readParallelList(row, `${kind}.score`), tags);
  const work = {
    id: readCell(row, "id", "ids.openalex"),
    authorships: [...people, { institutions: readInstitutions(row) }],
    keywords: tags.map((display_name, at) => ({ display_name, score: scores[at] })),
  };
  return workToRecord(work) ?? {};
}

function toRawRecord(row: Row): RawRecord {
  const common = readCommonColumns(row, false);
  const { authors, institutions, indexTerms, corresponding } = readLists(row);
  return {
    ...common,
    database: "openalex",
    links: [
      readCell(row, "id", "ids.openalex"),
      readCell(row, "ids.pmid"),
      readCell(row, "best_oa_location.landing_page_url", "primary_location.landing_page_url"),
    ],
    pdfLinks: [readCell(row, "best_oa_location.pdf_url", "primary_location.pdf_url")],
    issns: [readCell(row, "primary_location.source.issn", "primary_location.source.issn_l")],
    title: readCell(row, "title", "display_name"),
    venue: readCell(
      row,
      "primary_location.source.display_name",
      "primary_location_display_name",
      "host_venue_display_name",
    ),
    publisher: readCell(row, "primary_location.source.host_organization_name"),
    volume: readCell(row, "biblio.volume"),
    issue: readCell(row, "biblio.issue"),
    pages: readCell(row, "biblio.first_page"),
    lastPage: readCell(row, "biblio.last_page"),
    authors,
    institutions,
    corresponding,
    addresses: readParallelList(row, "authorships.raw_affiliation_strings"),
    keywords: [],
    indexTerms,
    ...splitCitedWorks(splitList(readCell(row, "referenced_works"), "|")),
  };
}

/** The CSV export of OpenAlex, whose headers are the paths of a Work's fields. */
export const openAlexTable = defineTableFormat({
  name: "openalex-csv",
  isHeader: (columns) =>
    columns.includes("id") &&
    columns.some((column) => /^(?:authorships|primarylocation|hostvenue|biblio(?:volume|issue))/.test(column)),
  toRawRecord,
});
