import type { CurrentDecision } from "../../domain/screening/merged-decision.js";
import { chooseMergedDecision } from "../../domain/screening/merged-decision.js";
import type { RunInfo } from "../../service/search/ports.js";
import { among, type Sql } from "../database/sql.js";
import { type PaperChanges, writePapers } from "../papers/paper-rows.js";
import { refreshArrivals, refreshStatus } from "../papers/refresh.js";
import type { GroupedRecord } from "./affected-records.js";
import { blockNumber } from "./block-number.js";
import { listFormerPapers, type Regrouping } from "./regroup.js";

/** The decision that a group keeps, if it merges papers of which two or more have one. */
export function findKeptDecision(group: readonly GroupedRecord[]): CurrentDecision | undefined {
  const decisions = listFormerPapers(group).flatMap(({ decision }) => decision ?? []);
  return decisions.length > 1 ? chooseMergedDecision(decisions) : undefined;
}

async function storeKeptDecisions(sql: Sql, { groups }: Regrouping, run: number): Promise<void> {
  const kept = groups.flatMap((group) => {
    const decision = findKeptDecision(group)?.decision;
    return decision === undefined ? [] : group.map(({ key }) => [decision, key]);
  });
  if (kept.length === 0) return;
  const latest = await sql.value("SELECT max(decision) FROM decisions");
  const number = await sql.value("SELECT coalesce(max(kept), 0) + 1 FROM kept_decisions");
  await sql.append("kept_decisions", (row) => {
    for (const [decision, record] of kept) row(number, decision, record, latest, run);
  });
}

async function storeOverrides(sql: Sql, { overrides }: Regrouping, run: number): Promise<void> {
  if (overrides.length === 0) return;
  const first = await sql.value("SELECT coalesce(max(verdict), 0) + 1 FROM verdicts");
  await sql.append("verdicts", (row) => {
    for (const [at, { same, a, b, reason }] of overrides.entries()) row(first + at, same, a, b, run, reason);
  });
}

async function storeBlockKeysAndSuspects(sql: Sql, { groups, suspects }: Regrouping): Promise<void> {
  const stored = groups.flat().filter(({ was }) => was);
  const keys = (records: GroupedRecord[]): number[] => records.map(({ key }) => key);
  if (stored.length > 0) {
    await sql.run(`
      DELETE FROM suspects WHERE ${among("a", keys(stored))};
      DELETE FROM block_keys WHERE ${among("record", keys(stored.filter(({ isChanged }) => isChanged)))}`);
  }
  await sql.append("block_keys", (row) => {
    for (const group of groups) {
      for (const { key, keys, isChanged } of group)
        if (isChanged) for (const block of keys) row(key, blockNumber(block));
    }
  });
  await sql.append("suspects", (row) => {
    for (const { a, b, reason } of suspects) row(a, b, reason);
  });
}

/** The part of `storeRegrouping` that is enough for `groupNewRecords`, if a `storeRegrouping` follows. */
export async function storeGroups(sql: Sql, regrouping: Regrouping, round: number): Promise<PaperChanges> {
  await storeBlockKeysAndSuspects(sql, regrouping);
  return writePapers(sql, regrouping.groups, round);
}

/** Stores a regrouping and the papers that it changed. The caller must pass the result on to `linkReferences`. */
export async function storeRegrouping(
  sql: Sql,
  regrouping: Regrouping,
  { run, round }: Pick<RunInfo, "run" | "round">,
): Promise<PaperChanges> {
  await storeOverrides(sql, regrouping, run);
  await storeKeptDecisions(sql, regrouping, run);
  const changes = await storeGroups(sql, regrouping, round);
  await refreshArrivals(sql);
  if (changes.removed.length > 0) await refreshStatus(sql);
  return changes;
}
