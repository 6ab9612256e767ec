import type { Author } from "../../domain/records/record.js";
import { splitReferences } from "../../domain/references/split.js";
import { commonDraft } from "./columns.js";
import { items } from "./fields/lists.js";
import { author } from "./fields/people.js";
import type { Row } from "./table.js";
import { tableFormat } from "./table-format.js";

const ID_AFTER_NAME = / ?\((\d{5,})\)$/;
// `J., Doe, Jane`, as exported in late 2025.
const INITIALS_IN_FRONT = /^[\p{Lu}. -]{1,12}\., (?=[^,]+,)/u;

const withId = (people: Author[], id: string | undefined): Author[] =>
  people.map((person) => (id && /^\d+$/.test(id) ? { ...person, id: `scopus:${id}` } : person));

function authorsOf(row: Row, short: Author[]): Author[] {
  const fullNames = items(row.get("authorfullnames"));
  if (fullNames.length > 0) {
    return fullNames.flatMap((name) => withId(author(name.replace(ID_AFTER_NAME, "")), ID_AFTER_NAME.exec(name)?.[1]));
  }
  const names = items(row.get("authors"));
  const reordered = names.some((name) => INITIALS_IN_FRONT.test(name));
  const people = reordered ? names.flatMap((name) => author(name.replace(INITIALS_IN_FRONT, ""))) : short;
  const ids = items(row.get("authorsid", "authorids"));
  // Ids go by position, so they are safe only if there is one for each name.
  return ids.length === people.length ? people.flatMap((person, at) => withId([person], ids[at])) : people;
}

const OWN_COLUMNS = ["eid", "authorsid", "authorswithaffiliations", "languageoforiginaldocument", "artno"];

export const scopusTable = tableFormat({
  name: "scopus-csv",
  isHeader: (columns) => columns.includes("title") && OWN_COLUMNS.some((column) => columns.includes(column)),
  draft: (row, inverted) => {
    const common = commonDraft(row, inverted);
    return {
      ...common,
      database: "scopus",
      authors: authorsOf(row, common.authors ?? []),
      keywords: items(row.get("authorkeywords", "keywords")),
      references: splitReferences(row.get("references") ?? ""),
    };
  },
});
