import { items } from "../fields/lists.js";
import { author } from "../fields/people.js";
import { commonDraft } from "./columns.js";
import { tableFormat } from "./table-format.js";

export const lensTable = tableFormat({
  name: "lens-csv",
  isHeader: (columns) => columns.includes("lensid") && columns.includes("title"),
  draft: (row) => ({
    ...commonDraft(row, false),
    database: "lens",
    authors: items(row.get("authors")).flatMap(author),
    keywords: items(row.get("keywords")),
    references: items(row.get("references")),
  }),
});
