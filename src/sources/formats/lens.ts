import { readCommonColumns } from "./columns.js";
import { splitList } from "./fields/lists.js";
import { parseAuthor } from "./fields/people.js";
import { defineTableFormat } from "./table-format.js";

/** The CSV export of Lens.org. */
export const lensTable = defineTableFormat({
  name: "lens-csv",
  isHeader: (columns) => columns.includes("lensid") && columns.includes("title"),
  toRawRecord: (row) => ({
    ...readCommonColumns(row, false),
    database: "lens",
    authors: splitList(row.get("authors")).flatMap(parseAuthor),
    keywords: splitList(row.get("keywords")),
    references: splitList(row.get("references")),
  }),
});
