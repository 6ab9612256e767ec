import { readCommonColumns } from "./columns.js";
import { splitKeywords, splitList } from "./fields/lists.js";
import { defineTableFormat } from "./table-format.js";

/** ProQuest joins subjects with ` , `, so that a subject can hold a comma. */
const splitSubjects = (cell: string | undefined): string[] => splitList(cell, /;| , /);

/** ProQuest's Excel export. Its columns depend on the databases that were searched. */
export const proQuestTable = defineTableFormat({
  name: "proquest",
  isHeader: (columns) => columns.includes("title") && columns.includes("storeid"),
  toRawRecord: (row) => {
    const common = readCommonColumns(row, true);
    const keywords = row.get("identifierkeywords");
    const isThesis = /dissertation|thes[ie]s/i.test(row.get("articletype", "documenttype") ?? "");
    return {
      ...common,
      date: common.date ?? row.get("elecpubdate"),
      types: [
        isThesis ? "dissertation" : undefined,
        row.get("documenttype"),
        row.get("articletype")?.replace(/^Scholarly Journals$/, "article"),
      ],
      // For a thesis, `pubtitle` names ProQuest's database and `pages` is its length.
      ...(isThesis && { venue: undefined, pages: undefined }),
      affiliations: splitList(row.get("authoraffiliation")).map((address) => ({ address })),
      keywords: keywords?.includes(" , ") ? splitSubjects(keywords) : splitKeywords(keywords),
      indexTerms: [
        ...splitSubjects(row.get("subjectterms", "subjects")),
        ...splitSubjects(row.get("mesh", "meshsubjects")),
      ],
    };
  },
});
