// Writes the rows of the papers that a regrouping changed.
import { distinct } from "../../domain/common/collections.js";
import { sha256 } from "../../domain/common/hash.js";
import { mergeRecords } from "../../domain/duplicates/merge.js";
import { computePaperIds } from "../../domain/duplicates/paper-id.js";
import { applyCorrections, type Correction, listCurrentCorrections } from "../../domain/records/corrections.js";
import { getKeywords, type SourceRecord } from "../../domain/records/record.js";
import { among, type Sql } from "../database/sql.js";
import type { GroupedRecord } from "../duplicates/affected-records.js";
import { appendDetails, DETAIL_TABLES } from "./details.js";
import { hashRecord, serializeRecord } from "./records.js";

/** A group of records as one paper. `record` is their merged content, with `corrections` applied. */
type ComposedPaper = {
  key: number;
  id: string;
  record: SourceRecord;
  members: readonly GroupedRecord[];
  corrections: Correction[];
};

/** The keys of the papers whose rows were deleted, and of those whose rows were written. A changed paper is in both. */
export type PaperChanges = { removed: number[]; written: number[] };

/** `groups` must hold all the papers that could share an id, as a regrouping does. Each is sorted by key. */
export function composePapers(groups: readonly (readonly GroupedRecord[])[]): ComposedPaper[] {
  const merged = groups.map((members) => mergeRecords(members.map(({ record }) => record)));
  const ids = computePaperIds(merged);
  return groups.map((members, at) => {
    const isCorrected = members.some((member) => member.corrections?.length);
    const corrections = isCorrected ? listCurrentCorrections(members.map((member) => member.corrections ?? [])) : [];
    return {
      key: members[0].key,
      id: ids[at],
      record: applyCorrections(merged[at], corrections),
      members,
      corrections,
    };
  });
}

/** Where a paper's abstract is stored, as `ABSTRACTS` numbers them. */
function locateAbstract({ record, members, corrections }: ComposedPaper): number | undefined {
  if (record.abstract === undefined) return undefined;
  const corrected = corrections.find(({ field }) => field === "abstract");
  return corrected ? -corrected.entry : members.find((member) => member.record.abstract === record.abstract)?.key;
}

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

function appendPapers(sql: Sql, papers: readonly ComposedPaper[], round: number): Promise<void> {
  return sql.append("papers", (row) => {
    for (const paper of papers) {
      const { key, id, record, members, corrections } = paper;
      const isOneRecord = members.length === 1 && corrections.length === 0;
      const content = isOneRecord ? members[0].digest : hashRecord(serializeRecord(record));
      const digest = BigInt(`0x${sha256(id + content).slice(0, 16)}`);
      const identity = [key, id, digest, record.doi, record.openalex, record.pmid];
      const description = [
        record.title,
        record.year,
        locateAbstract(paper),
        record.venue,
        record.type,
        record.language,
      ];
      const lists = [record.authors.map(({ name }) => name), getKeywords(record)].map((list) => JSON.stringify(list));
      const counts = [record.citedByCount, record.retracted === true, null];
      // Written as an undecided seed of this round, which most are. `refresh.ts` corrects the others.
      row(...identity, ...description, ...lists, ...counts, true, round, "candidate", null, 0, null);
    }
  });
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
  await appendPapers(sql, papers, round);
  await appendDetails(sql, papers);
  await appendMembers(sql, papers);
  return { removed, written: papers.map(({ key }) => key) };
}
