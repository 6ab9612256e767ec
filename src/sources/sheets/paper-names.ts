import { distinct } from "../../domain/common/collections.js";
import { plainText } from "../../domain/common/markup.js";
import { parsePmid } from "../../domain/records/identifiers.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { doiOf, identifiersIn } from "../formats/fields/identifiers.js";
import { parseYear } from "../formats/fields/numbers.js";

export type Cells = { id?: string; doi?: string; pmid?: string; links: string[]; title?: string; year?: string };

/** What a row says of which paper it means. */
export function paperNamed(cells: Cells): Pick<SheetRow, "names" | "doi" | "title" | "year"> {
  const linked = identifiersIn(cells.links);
  const doi = (cells.doi && doiOf(cells.doi)) || linked.doi;
  // A bare number under `id` is a tool's own count, which would pass for a PMID.
  const id = /[a-z/]/i.test(cells.id ?? "") ? cells.id : undefined;
  const pmid = (cells.pmid && parsePmid(cells.pmid)) || linked.pmid;
  return {
    names: distinct([id, doi, linked.openalex, pmid].filter((name) => name !== undefined)),
    doi: doi ?? null,
    title: plainText(cells.title ?? "") ?? null,
    year: parseYear(cells.year ?? "") ?? null,
  };
}
