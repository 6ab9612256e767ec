import { distinct } from "../../domain/common/collections.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { commonDraft } from "./columns.js";
import { items } from "./fields/lists.js";
import { workToRecord } from "./openalex-work.js";
import { citedWorks } from "./plain-table.js";
import type { RawRecord } from "./raw-record.js";
import { columnKey, type Row } from "./table.js";
import { tableFormat } from "./table-format.js";

const cell = (row: Row, ...headers: string[]): string | undefined => row.get(...headers.map(columnKey));

/** A list with its gaps, so that it lines up with its neighbours. */
const parallel = (row: Row, ...headers: string[]): (string | undefined)[] =>
  cell(row, ...headers)
    ?.split("|")
    .map((item) => (/^(?:|None|nan)$/.test(item.trim()) ? undefined : item)) ?? [];

/** Lists are trusted to line up only if they have the same length. */
const beside = <Item>(list: Item[], names: unknown[]): Item[] => (list.length === names.length ? list : []);

/** A string in a Python dictionary, as the export of 2024 has them in its cells. */
function pythonString(dictionary: string, key: string): string | undefined {
  const [, single, double] =
    new RegExp(`'${key}': (?:'((?:[^'\\\\]|\\\\.){0,500})'|"([^"]{0,500})")`).exec(dictionary) ?? [];
  return (single ?? double)?.replace(/\\(['\\])/g, "$1");
}

function institutionsOf(row: Row): object[] {
  const dictionaries = items(cell(row, "authorships.institutions"), "|");
  if (dictionaries.length > 0) {
    const keys = ["id", "display_name", "country_code"];
    return dictionaries.map((text) => Object.fromEntries(keys.map((key) => [key, pythonString(text, key)])));
  }
  const names = parallel(row, "authorships.institutions.display_name", "author_institution_names");
  const ids = beside(parallel(row, "authorships.institutions.id", "author_institution_ids"), names);
  const codes = beside(parallel(row, "authorships.institutions.country_code"), names);
  // The authors' countries do not line up with the institutions, so they tell only where all are the same.
  const countries = distinct(items(cell(row, "authorships.countries"), "|"));
  const shared = countries.length === 1 ? countries[0] : undefined;
  return names.map((display_name, at) => ({ display_name, id: ids[at], country_code: codes[at] ?? shared }));
}

/** Rebuilds the lists of the Work that the row was flattened from, so that one set of rules reads both. */
function listsOf(row: Row): Partial<SourceRecord> {
  const names = parallel(row, "authorships.author.display_name", "authorships.raw_author_name", "author_names");
  const ids = beside(parallel(row, "authorships.author.id", "author_ids"), names);
  const orcids = beside(parallel(row, "authorships.author.orcid", "author_orcids"), names);
  const people = names.map((name, at) => ({ raw_author_name: name, author: { id: ids[at], orcid: orcids[at] } }));
  const kind = cell(row, "keywords.display_name") ? "keywords" : "concepts";
  const tags = parallel(row, `${kind}.display_name`);
  const scores = beside(parallel(row, `${kind}.score`), tags);
  const work = {
    id: cell(row, "id", "ids.openalex"),
    authorships: [...people, { institutions: institutionsOf(row) }],
    keywords: tags.map((display_name, at) => ({ display_name, score: scores[at] })),
  };
  return workToRecord(work) ?? {};
}

function draftOf(row: Row): RawRecord {
  const common = commonDraft(row, false);
  const { authors, institutions, indexTerms } = listsOf(row);
  return {
    ...common,
    database: "openalex",
    links: [cell(row, "id", "ids.openalex"), cell(row, "ids.pmid")],
    title: cell(row, "title", "display_name"),
    venue: cell(
      row,
      "primary_location.source.display_name",
      "primary_location_display_name",
      "host_venue_display_name",
    ),
    publisher: cell(row, "primary_location.source.host_organization_name"),
    volume: cell(row, "biblio.volume"),
    issue: cell(row, "biblio.issue"),
    pages: cell(row, "biblio.first_page"),
    lastPage: cell(row, "biblio.last_page"),
    authors,
    institutions,
    keywords: [],
    indexTerms,
    ...citedWorks(items(cell(row, "referenced_works"), "|")),
  };
}

export const openAlexTable = tableFormat({
  name: "openalex-csv",
  isHeader: (columns) =>
    columns.includes("id") &&
    columns.some((column) => /^(?:authorships|primarylocation|hostvenue|biblio(?:volume|issue))/.test(column)),
  draft: draftOf,
});
