import { readCommonColumns } from "./columns.js";
import { splitList } from "./fields/lists.js";
import { parseAuthor } from "./fields/people.js";
import { defineTableFormat } from "./table-format.js";

/** What Lens prints for a given or family name that it lacks. */
const MISSING_NAME = /^null | null$/;

/** The CSV export of Lens.org. */
export const lensTable = defineTableFormat({
  name: "lens-csv",
  isHeader: (columns) => columns.includes("lensid") && columns.includes("title"),
  toRawRecord: (row) => ({
    ...readCommonColumns(row, false),
    database: "lens",
    authors: splitList(row.get("authors")).flatMap((name) => parseAuthor(name.replace(MISSING_NAME, ""))),
    keywords: splitList(row.get("keywords")),
    references: splitList(row.get("references")),
  }),
});
