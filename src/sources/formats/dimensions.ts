import { groupBy } from "../../domain/common/collections.js";
import { readCommonColumns } from "./columns.js";
import { parseAddress } from "./fields/addresses.js";
import type { Affiliation, RawCorresponding } from "./fields/affiliations.js";
import { splitList, splitOutsideBrackets } from "./fields/lists.js";
import type { RawRecord } from "./raw-record.js";
import type { Row } from "./table.js";
import { defineTableFormat } from "./table-format.js";

/** Lists each item in brackets with its author: `Orlu, Petra (Fen University; Moss Institute); Dask, Mira (…)`. */
const readBracketedItems = (cell: string | undefined): { author: string; item: string }[] =>
  splitOutsideBrackets(cell).flatMap((person) => {
    const at = person.indexOf("(");
    const items = at < 0 ? [] : splitOutsideBrackets(person.slice(at + 1, -1));
    return items.map((item) => ({ author: person.slice(0, at).trim(), item }));
  });

/**
 * Reads the institutions under Dimensions' standard names, and takes their countries from the authors' raw addresses.
 */
function readAffiliations(row: Row): Pick<RawRecord, "affiliations" | "addresses"> {
  const written = readBracketedItems(row.get("authorsrawaffiliation"));
  const named = readBracketedItems(row.get("authorsaffiliations", "authorsaffiliationsnameofresearchorganization"));
  if (named.length === 0)
    return { affiliations: written.map(({ author, item }) => ({ address: item, authors: [author] })) };
  const addresses = [...new Set(written.map(({ item }) => item))];
  const parsed = addresses.flatMap((address) => parseAddress(address).map(({ country }) => ({ country, address })));
  const countries = new Set(parsed.map(({ country }) => country));
  const findCountry = (name: string): string | undefined =>
    countries.size === 1 ? parsed[0].country : parsed.find(({ address }) => address.includes(name))?.country;
  const affiliations = [...groupBy(named, ({ item }) => item)].map(
    ([name, listed]): Affiliation => ({
      institution: { name, country: findCountry(name) },
      authors: listed.map(({ author }) => author),
    }),
  );
  return { affiliations, addresses };
}

function readCorresponding(row: Row): RawCorresponding | undefined {
  const name = splitOutsideBrackets(row.get("correspondingauthors", "correspondingauthor"))[0]?.split(" (", 1)[0];
  if (name === undefined) return undefined;
  return {
    name,
    address: readBracketedItems(row.get("authorsrawaffiliation")).find(({ author }) => author === name)?.item,
  };
}

/** The CSV export of Dimensions. */
export const dimensionsTable = defineTableFormat({
  name: "dimensions-csv",
  isHeader: (columns) =>
    columns.includes("dimensionsurl") || (columns.includes("publicationid") && columns.includes("pubyear")),
  toRawRecord: (row) => ({
    ...readCommonColumns(row, true),
    database: "dimensions",
    ...readAffiliations(row),
    corresponding: readCorresponding(row),
    // Only the export for bibliometric mapping has references: `[Orlu, P.]|[Fen Review]|2014|2|…; [Dask, M.]|…`.
    references: splitList(row.get("citedreferences"), /; ?(?=\[)/),
  }),
});
