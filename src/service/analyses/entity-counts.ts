// Counts for `read stats` from the same keywords and names as a build and the analyses have.

import { rankItems } from "../../domain/analyses/items.js";
import { rowLength, selectRows, sequence } from "../../domain/common/sparse-rows.js";
import type { CountingChoices } from "../../domain/keywords/choice.js";
import { loadEntities } from "../networks/entities.js";
import type { CountedKind } from "../networks/ports.js";
import type { GroupCount, PaperFilter } from "../papers/ports.js";
import type { LibraryReader } from "../ports.js";

/** The most frequent are first. A last group with the key `null` counts the papers that have none. */
export async function countPapersByEntity(
  library: LibraryReader,
  kind: CountedKind,
  filter: PaperFilter,
  choices: CountingChoices,
): Promise<GroupCount[]> {
  const papers = await library.corpus.papers();
  const ids = new Set((await library.papers.list([], filter)).map(({ id }) => id));
  const chosen = sequence(papers.length).filter((paper) => ids.has(papers[paper].id));
  const { names, ofPapers } = await loadEntities(library.corpus, kind, papers, choices);
  const ranked = rankItems({ names, ofPapers: selectRows(ofPapers, chosen) }, choices.minOccurrences);
  const groups = ranked.map(({ name, papers: own }): GroupCount => ({ key: name, count: own.length }));
  const without = chosen.filter((paper) => rowLength(ofPapers, paper) === 0).length;
  return without > 0 ? [...groups, { key: null, count: without }] : groups;
}
