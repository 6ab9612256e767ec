import { sha256 } from "../../../src/domain/common/hash.js";
import { computeBlockKeys } from "../../../src/domain/duplicates/blocks.js";
import { toCanonicalJson } from "../../../src/domain/duplicates/content.js";
import { groupRecords } from "../../../src/domain/duplicates/group.js";
import { emptyRecord } from "../../../src/domain/records/record.js";

/** A record from its fields. `by` lists the authors' names, and `pages` is a range. */
export function record({ by = [], pages, ...fields } = {}) {
  const [firstPage, lastPage] = pages?.split("-") ?? [];
  const all = { ...emptyRecord("other"), authors: by.map((name) => ({ name })), firstPage, lastPage, ...fields };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

export const TITLE = "Water table depth and methane flux in restored fens";

export const article = (changes = {}) =>
  record({
    title: TITLE,
    by: ["Orlu, Petra", "Dask, Milo"],
    year: 2014,
    venue: "Journal of Fen Research",
    volume: "12",
    pages: "221-228",
    ...changes,
  });

export const item = (one) => ({ record: one, digest: sha256(toCanonicalJson(one)), keys: computeBlockKeys(one) });

export const group = (records, { overrides = [] } = {}) => groupRecords(records.map(item), overrides);
