import type { Institution } from "../../domain/records/record.js";
import { commonDraft } from "./columns.js";
import { namedInstitution } from "./fields/addresses.js";
import { items, outerItems } from "./fields/lists.js";
import type { Row } from "./table.js";
import { tableFormat } from "./table-format.js";

/** What the brackets hold in `Orlu, Petra (Fen University; Moss Institute); Dask, Mira (Fen University)`. */
const bracketed = (cell: string | undefined): string[] =>
  outerItems(cell).flatMap((person) =>
    person.includes("(") ? outerItems(person.slice(person.indexOf("(") + 1, -1)) : [],
  );

/** Dimensions' own names for the institutions, each with the country of an address that names it. */
function institutionsOf(row: Row): Institution[] {
  const addresses = [...new Set(bracketed(row.get("authorsrawaffiliation")))];
  const written = addresses.flatMap((address) => namedInstitution(address).map((found) => ({ ...found, address })));
  const names = [
    ...new Set(bracketed(row.get("authorsaffiliations", "authorsaffiliationsnameofresearchorganization"))),
  ];
  if (names.length === 0) return written.map(({ name, country }) => ({ name, country }));
  const countries = new Set(written.map(({ country }) => country));
  const countryOf = (name: string): string | undefined =>
    countries.size === 1 ? written[0].country : written.find(({ address }) => address.includes(name))?.country;
  return names.map((name) => ({ name, country: countryOf(name) }));
}

export const dimensionsTable = tableFormat({
  name: "dimensions-csv",
  isHeader: (columns) =>
    columns.includes("dimensionsurl") || (columns.includes("publicationid") && columns.includes("pubyear")),
  draft: (row) => ({
    ...commonDraft(row, true),
    database: "dimensions",
    institutions: institutionsOf(row),
    // Only the export for bibliometric mapping has them: `[Orlu, P.]|[Fen Review]|2014|2|…; [Dask, M.]|…`.
    references: items(row.get("citedreferences"), /; ?(?=\[)/),
  }),
});
