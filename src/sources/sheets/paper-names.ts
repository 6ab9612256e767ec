import { distinct } from "../../domain/common/collections.js";
import { toPlainText } from "../../domain/common/markup.js";
import { parsePmid } from "../../domain/records/identifiers.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { findIdentifiers, parseDoiField } from "../formats/fields/identifiers.js";
import { parseYear } from "../formats/fields/numbers.js";

export type IdentifyingCells = {
  id?: string;
  doi?: string;
  pmid?: string;
  links: string[];
  title?: string;
  year?: string;
};

/** Extracts the identifiers, title and year by which a sheet's row is matched to a paper. */
export function identifyPaper(cells: IdentifyingCells): Pick<SheetRow, "names" | "doi" | "title" | "year"> {
  const linked = findIdentifiers(cells.links);
  const doi = (cells.doi && parseDoiField(cells.doi)) || linked.doi;
  // A bare number in the `id` column is a screening tool's row number, and must not be mistaken for a PMID.
  const id = /[a-z/]/i.test(cells.id ?? "") ? cells.id : undefined;
  const pmid = (cells.pmid && parsePmid(cells.pmid)) || linked.pmid;
  return {
    names: distinct([id, doi, linked.openalex, pmid].filter((name) => name !== undefined)),
    doi: doi ?? null,
    title: toPlainText(cells.title ?? "") ?? null,
    year: parseYear(cells.year ?? "") ?? null,
  };
}
