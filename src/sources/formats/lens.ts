import { commonDraft } from "./columns.js";
import { items } from "./fields/lists.js";
import { author } from "./fields/people.js";
import { tableFormat } from "./table-format.js";

/** What Lens prints for a given or family name that it lacks. */
const MISSING_NAME = /^null | null$/;

export const lensTable = tableFormat({
  name: "lens-csv",
  isHeader: (columns) => columns.includes("lensid") && columns.includes("title"),
  draft: (row) => ({
    ...commonDraft(row, false),
    database: "lens",
    authors: items(row.get("authors")).flatMap((name) => author(name.replace(MISSING_NAME, ""))),
    keywords: items(row.get("keywords")),
    references: items(row.get("references")),
  }),
});
