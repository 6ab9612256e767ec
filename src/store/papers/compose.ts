// Makes a paper, and its row in `papers`, from a group of records.
import { sha256 } from "../../domain/common/hash.js";
import { mergeRecords } from "../../domain/duplicates/merge.js";
import { computePaperIds } from "../../domain/duplicates/paper-id.js";
import { applyCorrections, type Correction, listCurrentCorrections } from "../../domain/records/corrections.js";
import { getKeywords, type SourceRecord } from "../../domain/records/record.js";
import type { Cell } from "../database/sql.js";
import type { GroupedRecord } from "../duplicates/affected-records.js";
import { hashRecord, type KeyedRecord, serializeRecord } from "./records.js";

/** A group of records as one paper. `record` is their merged content, with `corrections` applied. */
export type ComposedPaper<Member extends KeyedRecord = GroupedRecord> = {
  key: number;
  id: string;
  record: SourceRecord;
  members: readonly Member[];
  corrections: Correction[];
};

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
function locateAbstract({ record, members, corrections }: ComposedPaper<KeyedRecord>): number | undefined {
  if (record.abstract === undefined) return undefined;
  const corrected = corrections.find(({ field }) => field === "abstract");
  return corrected ? -corrected.entry : members.find((member) => member.record.abstract === record.abstract)?.key;
}

/** The paper as an undecided seed of this round, which most are. `refresh.ts` corrects the others. */
export function toPaperRow(paper: ComposedPaper<KeyedRecord>, round: number): Cell[] {
  const { key, id, record, members, corrections } = paper;
  const isOneRecord = members.length === 1 && corrections.length === 0;
  const content = isOneRecord ? members[0].digest : hashRecord(serializeRecord(record));
  const digest = BigInt(`0x${sha256(id + content).slice(0, 16)}`);
  const identity = [key, id, digest, record.doi, record.openalex, record.pmid];
  const description = [record.title, record.year, locateAbstract(paper), record.venue, record.type, record.language];
  const lists = [record.authors.map(({ name }) => name), getKeywords(record)].map((list) => JSON.stringify(list));
  const counts = [record.citedByCount, record.retracted === true, null];
  return [...identity, ...description, ...lists, ...counts, true, round, "candidate", null, 0, null];
}
