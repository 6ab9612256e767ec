import type { Institution } from "../../domain/records/record.js";
import { readCommonColumns } from "./columns.js";
import { parseAddress } from "./fields/addresses.js";
import { splitList, splitOutsideBrackets } from "./fields/lists.js";
import type { Row } from "./table.js";
import { defineTableFormat } from "./table-format.js";

/** Lists the items in brackets in `Orlu, Petra (Fen University; Moss Institute); Dask, Mira (Fen University)`. */
const readBracketedItems = (cell: string | undefined): string[] =>
  splitOutsideBrackets(cell).flatMap((person) =>
    person.includes("(") ? splitOutsideBrackets(person.slice(person.indexOf("(") + 1, -1)) : [],
  );

/**
 * Reads the institutions under Dimensions' standard names, and takes their countries from the authors' raw addresses.
 */
function readInstitutions(row: Row): Institution[] {
  const addresses = [...new Set(readBracketedItems(row.get("authorsrawaffiliation")))];
  const written = addresses.flatMap((address) => parseAddress(address).map((found) => ({ ...found, address })));
  const names = [
    ...new Set(readBracketedItems(row.get("authorsaffiliations", "authorsaffiliationsnameofresearchorganization"))),
  ];
  if (names.length === 0) return written.map(({ name, country }) => ({ name, country }));
  const countries = new Set(written.map(({ country }) => country));
  const findCountry = (name: string): string | undefined =>
    countries.size === 1 ? written[0].country : written.find(({ address }) => address.includes(name))?.country;
  return names.map((name) => ({ name, country: findCountry(name) }));
}

/** The CSV export of Dimensions. */
export const dimensionsTable = defineTableFormat({
  name: "dimensions-csv",
  isHeader: (columns) =>
    columns.includes("dimensionsurl") || (columns.includes("publicationid") && columns.includes("pubyear")),
  toRawRecord: (row) => ({
    ...readCommonColumns(row, true),
    database: "dimensions",
    institutions: readInstitutions(row),
    // Only the export for bibliometric mapping has references: `[Orlu, P.]|[Fen Review]|2014|2|…; [Dask, M.]|…`.
    references: splitList(row.get("citedreferences"), /; ?(?=\[)/),
  }),
});
