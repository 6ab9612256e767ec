import { decodeEntities } from "../../domain/common/markup.js";
import type { Author } from "../../domain/records/record.js";
import { splitReferences } from "../../domain/references/split.js";
import { readCommonColumns } from "./columns.js";
import { readScopusAffiliations } from "./fields/address-lists.js";
import { splitList } from "./fields/lists.js";
import { parseAuthor } from "./fields/people.js";
import type { RawRecord } from "./raw-record.js";
import type { Row } from "./table.js";
import { defineTableFormat } from "./table-format.js";

const ID_AFTER_NAME = / ?\((\d{5,})\)$/;
// Exports of late 2025 repeat the initials before the name: `J., Doe, Jane`.
const INITIALS_IN_FRONT = /^[\p{Lu}. -]{1,12}\., (?=[^,]+,)/u;

const addScopusId = (people: Author[], id: string | undefined): Author[] =>
  people.map((person) => (id && /^\d+$/.test(id) ? { ...person, id: `scopus:${id}` } : person));

function readAuthors(row: Pick<Row, "get">, short: Author[]): Author[] {
  const fullNames = splitList(row.get("authorfullnames"));
  if (fullNames.length > 0) {
    return fullNames.flatMap((name) =>
      addScopusId(parseAuthor(name.replace(ID_AFTER_NAME, "")), ID_AFTER_NAME.exec(name)?.[1]),
    );
  }
  const names = splitList(row.get("authors"));
  const reordered = names.some((name) => INITIALS_IN_FRONT.test(name));
  const people = reordered ? names.flatMap((name) => parseAuthor(name.replace(INITIALS_IN_FRONT, ""))) : short;
  const ids = splitList(row.get("authorsid", "authorids"));
  // Ids are matched to names by position, which is safe only if there is one for each name.
  return ids.length === people.length ? people.flatMap((person, at) => addScopusId([person], ids[at])) : people;
}

/** Reads a record whose fields have the names of Scopus's CSV columns. */
export function readScopusRow(row: Pick<Row, "get">, familyFirst: boolean): RawRecord {
  const common = readCommonColumns(row, familyFirst);
  const authors = readAuthors(row, common.authors ?? []);
  const addresses = (common.affiliations ?? []).map(({ address = "" }) => address);
  return {
    ...common,
    database: "scopus",
    authors,
    affiliations: readScopusAffiliations(addresses, row.get("authorswithaffiliations"), authors),
    keywords: splitList(row.get("authorkeywords", "keywords")),
    references: splitReferences(decodeEntities(row.get("references") ?? "")),
  };
}

const SCOPUS_COLUMNS = ["eid", "authorsid", "authorswithaffiliations", "languageoforiginaldocument", "artno"];

/** The CSV export of Scopus, with any choice of columns. */
export const scopusTable = defineTableFormat({
  name: "scopus-csv",
  isHeader: (columns) => columns.includes("title") && SCOPUS_COLUMNS.some((column) => columns.includes(column)),
  toRawRecord: readScopusRow,
});
