// Writes the rows of the papers that a regrouping changed.
import { distinct } from "../../domain/common/collections.js";
import { among, type Sql } from "../database/sql.js";
import type { GroupedRecord } from "../duplicates/affected-records.js";
import { type ComposedPaper, composePapers, toPaperRow } from "./compose.js";
import { appendDetails, DETAIL_TABLES } from "./details.js";

/** The keys of the papers whose rows were deleted, and of those whose rows were written. A changed paper is in both. */
export type PaperChanges = { removed: number[]; written: number[] };

function findChanged(papers: readonly ComposedPaper[]): ComposedPaper[] {
  const formerSizes = new Map<number, number>();
  for (const { members } of papers) {
    for (const { was } of members) if (was) formerSizes.set(was.paper, (formerSizes.get(was.paper) ?? 0) + 1);
  }
  const isUnchanged = ({ key, id, members }: ComposedPaper): boolean =>
    formerSizes.get(key) === members.length &&
    members.every(({ was, isChanged }) => !isChanged && was?.paper === key && was.id === id);
  return papers.filter((paper) => !isUnchanged(paper)).sort((a, b) => a.key - b.key);
}

async function appendMembers(sql: Sql, papers: readonly ComposedPaper[]): Promise<void> {
  await sql.append("members", (row) => {
    for (const { key, members } of papers) for (const member of members) row(member.key, key);
  });
  await sql.append("former_ids", (row) => {
    for (const { id, members } of papers)
      for (const { key, was } of members) if (was && was.id !== id) row(was.id, key);
  });
}

export async function writePapers(sql: Sql, groups: readonly GroupedRecord[][], round: number): Promise<PaperChanges> {
  const papers = findChanged(composePapers(groups));
  const removed = distinct(papers.flatMap(({ members }) => members.flatMap(({ was }) => was?.paper ?? [])));
  for (const table of removed.length > 0 ? ["papers", "members", ...DETAIL_TABLES] : [])
    await sql.run(`DELETE FROM ${table} WHERE ${among("paper", removed)}`);
  await sql.append("papers", (row) => {
    for (const paper of papers) row(...toPaperRow(paper, round));
  });
  await appendDetails(sql, papers);
  await appendMembers(sql, papers);
  return { removed, written: papers.map(({ key }) => key) };
}
