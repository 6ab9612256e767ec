import { buildCitationKeys } from "../../src/domain/references/citation-key.js";

export function addCitationKeys(papers) {
  const keys = buildCitationKeys(papers);
  return papers.map((paper, at) => ({ ...paper, key: keys[at] }));
}

/** The text of a record export of these papers. */
export const formatRecords = ({ format, start = "", between = "", end = "" }, papers) =>
  start + addCitationKeys(papers).map(format).join(between) + end;
