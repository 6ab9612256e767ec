/*
 * Works out the papers that a change leads to, and writes nothing: `storeRegrouping` does.
 * Every way of regrouping is here, and each says which papers it must leave alone. That is how b2g keeps its rule that
 * no command changes the decision on a paper that it was not asked about.
 */
import { distinct, groupBy } from "../../domain/common/collections.js";
import { computeBlockKeys } from "../../domain/duplicates/blocks.js";
import type { DuplicateOverride, SuspectedPair } from "../../domain/duplicates/group.js";
import { groupKeepingPapers } from "../../domain/duplicates/keep-papers.js";
import { type CurrentDecision, whyNotMerged, whyVotesConflict } from "../../domain/screening/merged-decision.js";
import type { StoredVote } from "../../domain/screening/votes.js";
import type { Sql } from "../database/sql.js";
import type { KeyedRecord } from "../papers/records.js";
import { createVoteReader } from "../screening/votes.js";
import { type Affected, type FormerPaper, findAffected, type GroupedRecord } from "./affected-records.js";

/** Pairs name records by key. `overrides` are those to store, oldest first. */
export type Regrouping = { groups: GroupedRecord[][]; suspects: SuspectedPair[]; overrides: DuplicateOverride[] };

/** The papers that the records of a group were in before. */
export const listFormerPapers = (group: readonly GroupedRecord[]): FormerPaper[] =>
  distinct(group.flatMap(({ was }) => was ?? []));

/** `groupKeepingPapers`, with records named by key instead of by position. */
function regroup(
  { records, overrides }: Affected,
  protectedPapers: GroupedRecord[][],
  whyApart: (a: GroupedRecord, b: GroupedRecord) => string | undefined,
): Regrouping {
  const positions = new Map(records.map(({ key }, at) => [key, at]));
  const position = (key: number): number => positions.get(key) as number;
  const byKey = <Pair extends { a: number; b: number }>(pair: Pair): Pair => ({
    ...pair,
    a: records[pair.a].key,
    b: records[pair.b].key,
  });
  const { groups, suspected, added } = groupKeepingPapers(
    records,
    overrides.map((override) => ({ ...override, a: position(override.a), b: position(override.b) })),
    {
      papers: protectedPapers.map((paper) => paper.map(({ key }) => position(key))),
      whyApart: (a, b) => whyApart(protectedPapers[a][0], protectedPapers[b][0]),
    },
  );
  return {
    groups: groups.map((group) => group.map((at) => records[at]).sort((a, b) => a.key - b.key)),
    suspects: suspected.map(byKey),
    overrides: added.map(byKey),
  };
}

/** The decision on a stored record's paper, or the one that a record of the Python tool arrives with. */
function findDecision({ was, status }: GroupedRecord): CurrentDecision | undefined {
  if (was || status === undefined || status === "candidate") return was?.decision;
  return { decision: 0, status, stage: "screening", automatic: false };
}

const toChanged = (keyed: KeyedRecord): GroupedRecord => ({
  ...keyed,
  keys: computeBlockKeys(keyed.record),
  isChanged: true,
});

/** For new records that no block key connects with any other record. They have no decisions to keep. */
export const groupNewRecords = (records: readonly KeyedRecord[]): Regrouping =>
  regroup({ records: records.map(toChanged), overrides: [] }, [], () => undefined);

/**
 * For an import. `changed` are new records, and new versions of stored ones under their keys. Duplicates are merged,
 * but a protected paper is never split, and papers whose decisions conflict stay apart. `stored` are records that the
 * caller wants to see in the result although they have not changed. `sameEntries` put a new record `b` with a stored one `a`.
 */
export async function regroupForImport(
  sql: Sql,
  changed: readonly KeyedRecord[],
  stored: readonly number[] = [],
  sameEntries: readonly DuplicateOverride[] = [],
): Promise<Regrouping> {
  const incoming = changed.map(toChanged);
  const lastStored = await sql.value("SELECT coalesce(max(record), 0) FROM members");
  const newVersions = new Map(incoming.filter(({ key }) => key <= lastStored).map((version) => [version.key, version]));
  const affected = await findAffected(sql, incoming, [
    ...stored,
    ...newVersions.keys(),
    ...sameEntries.map(({ a }) => a),
  ]);
  const records = [
    ...affected.records.map((record) => ({ ...record, ...newVersions.get(record.key) })),
    ...incoming.filter(({ key }) => key > lastStored),
  ];
  const protectedRecords = records.filter((record) => record.was?.isProtected || findDecision(record));
  const protectedPapers = [...groupBy(protectedRecords, (record) => record.was ?? record).values()];
  const papers = listFormerPapers(protectedRecords).map(({ paper }) => paper);
  const votes = groupBy(papers.length > 1 ? await createVoteReader(sql).list({ papers }) : [], ({ paper }) => paper);
  const listVotes = ({ was }: GroupedRecord): StoredVote[] => votes.get(was?.paper ?? 0) ?? [];
  const regrouping = regroup(
    { records, overrides: [...affected.overrides, ...sameEntries] },
    protectedPapers,
    (a, b) => {
      const [one, other] = [findDecision(a), findDecision(b)];
      return (one && other && whyNotMerged(one, other)) ?? whyVotesConflict(listVotes(a), listVotes(b));
    },
  );
  return { ...regrouping, overrides: [...sameEntries, ...regrouping.overrides] };
}

/** For `curate merge` and `curate split`. The result has exactly these `parts`, and every other paper as it was. */
export async function regroupAsAsked(
  sql: Sql,
  parts: readonly (readonly number[])[],
  asked: readonly DuplicateOverride[],
): Promise<Regrouping> {
  const { records, overrides } = await findAffected(sql, [], parts.flat());
  const partOfRecord = new Map(parts.flatMap((part) => part.map((key) => [key, part] as const)));
  const regrouping = regroup(
    { records, overrides: [...overrides, ...asked] },
    [...groupBy(records, ({ key, was }) => partOfRecord.get(key) ?? was).values()],
    () => "a merge or split named only one of them",
  );
  return { ...regrouping, overrides: [...asked, ...regrouping.overrides] };
}

/** For a rebuild. Every paper keeps its records, also where this release's matching rules differ from an earlier one's. */
export const regroupUnchanged = (affected: Affected): Regrouping =>
  regroup(
    affected,
    [...groupBy(affected.records, ({ was }) => was).values()],
    (a, b) =>
      (a.was?.decision && b.was?.decision && whyNotMerged(a.was.decision, b.was.decision)) ??
      "they were separate papers before the workspace was upgraded",
  );
