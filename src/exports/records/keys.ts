import { buildCitationKeys } from "../../domain/references/citation-key.js";
import type { ExportedPaper } from "../../service/export/ports.js";

export type KeyedPaper = ExportedPaper & { key: string };

export function addCitationKeys(papers: ExportedPaper[]): KeyedPaper[] {
  const keys = buildCitationKeys(papers);
  return papers.map((paper, index) => ({ ...paper, key: keys[index] }));
}
