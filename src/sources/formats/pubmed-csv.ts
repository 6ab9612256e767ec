import { readCommonColumns } from "./columns.js";
import { fillFromCitation, parseCitation } from "./fields/citation.js";
import { pmcUrl } from "./fields/links.js";
import { parseAuthorList } from "./fields/people.js";
import { defineTableFormat } from "./table-format.js";

/**
 * The CSV that PubMed exported before 2020. It has the authors under `Description`, and a whole citation under
 * `Details`. Today's CSV is an ordinary table.
 */
export const oldPubmedTable = defineTableFormat({
  name: "pubmed-csv",
  isHeader: (columns) =>
    ["title", "description", "details"].every((key) => columns.includes(key)) &&
    ["shortdetails", "entrezuid"].some((key) => columns.includes(key)),
  toRawRecord: (row) => {
    const [details = "", short = "", ids = ""] = ["details", "shortdetails", "identifiers"].map((key) => row.get(key));
    const raw = fillFromCitation(
      {
        ...readCommonColumns(row, false),
        database: "pubmed",
        pmid: row.get("entrezuid") ?? /PMID:(\d+)/.exec(ids)?.[1],
        // A notice such as `Erratum in:` goes on to cite another work, with that work's DOI.
        dois: [/\bdoi: (10\.\S+)/.exec(details.split(/ (?:in|of|for|from|on): /, 1)[0])?.[1]],
        links: [pmcUrl(/PMC\d+/.exec(ids)?.[0])],
        year: /\d{4}$/.exec(short)?.[0],
        retracted: /\bRetraction in: /.test(details),
        authors: parseAuthorList(row.get("description")?.replace(/\.$/, "")),
      },
      parseCitation(details),
    );
    return { ...raw, venue: raw.venue ?? short.replace(/\. {1,3}\d{4}$/, "") };
  },
});
