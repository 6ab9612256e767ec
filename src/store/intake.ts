import { sumOf } from "../domain/collections.js";
import { workNumber } from "../domain/identifiers.js";
import type { CitedWorkNews, Haul, IntakeReport, IntakeWriter, StoredHaul } from "../service/ports/intake.js";
import { writePapers } from "./paper-rows.js";
import { appendRecords, digestOf, type KeyedRecord, recordText } from "./records.js";
import { relink } from "./references.js";
import { type Regrouping, regroup } from "./regroup.js";
import { storeSearch } from "./searches.js";
import type { Sql } from "./sql.js";

/** Gives each record its key: that of a stored record with the same content, or a new one. */
async function keyRecords(sql: Sql, hauls: readonly Haul[]): Promise<{ keys: number[][]; fresh: KeyedRecord[] }> {
  const digests = hauls.map(({ records }) => records.map(({ record }) => digestOf(recordText(record))));
  await sql.stage("offered", "digest VARCHAR", (row) => {
    for (const digest of digests.flat()) row(digest);
  });
  const stored = await sql.rows<{ digest: string; record: number }>(
    "SELECT digest, record FROM records SEMI JOIN offered USING (digest)",
  );
  const known = new Map(stored.map(({ digest, record }) => [digest, record]));
  const first = await sql.value("SELECT coalesce(max(record), 0) + 1 FROM records");
  const fresh: KeyedRecord[] = [];
  const keys = hauls.map(({ records }, haul) =>
    records.map(({ record }, at) => {
      const digest = digests[haul][at];
      const key = known.get(digest) ?? first + fresh.length;
      if (!known.has(digest)) fresh.push({ key, digest, record });
      known.set(digest, key);
      return key;
    }),
  );
  return { keys, fresh };
}

async function reportOn(sql: Sql, hauls: readonly Haul[], { groups }: Regrouping): Promise<IntakeReport> {
  const read = sumOf(hauls, ({ search, records }) => (search.kind === "resolve" ? 0 : records.length));
  const added = groups.filter((members) => members.every(({ was }) => !was)).length;
  const regrouped = new Set(groups.flat().flatMap(({ was }) => was?.paper ?? [])).size;
  const total = (await sql.value("SELECT count(*) FROM papers")) - regrouped + groups.length;
  return { records_read: read, papers_added: added, duplicates: Math.max(0, read - added), total_papers: total };
}

/** Returns how much of it was news. */
async function storeNews(
  sql: Sql,
  { described = [], merged = [], gone = [] }: CitedWorkNews,
  run: number,
): Promise<number> {
  if (described.length + merged.length + gone.length === 0) return 0;
  await sql.stage("described", "openalex BIGINT, body VARCHAR", (row) => {
    for (const record of described) if (record.openalex) row(workNumber(record.openalex), recordText(record).body);
  });
  await sql.stage("merged", "former BIGINT, survivor BIGINT", (row) => {
    for (const { former, survivor } of merged) row(former, survivor);
  });
  await sql.run("INSERT INTO gone_works SELECT unnest($1::BIGINT[]) EXCEPT FROM gone_works", gone);
  const descriptions = await sql.run(
    "INSERT INTO descriptions SELECT DISTINCT ON (openalex) *, $1 FROM described ANTI JOIN descriptions USING (openalex)",
    run,
  );
  return (
    descriptions +
    (await sql.run(
      "INSERT INTO merged_works SELECT DISTINCT ON (former) * FROM merged ANTI JOIN merged_works USING (former)",
    ))
  );
}

export const intakeOn = (sql: Sql): IntakeWriter => ({
  async preview(hauls) {
    const { fresh } = await keyRecords(sql, hauls);
    return reportOn(sql, hauls, await regroup(sql, fresh));
  },

  async add(hauls, stamp, news = {}) {
    const { keys, fresh } = await keyRecords(sql, hauls);
    const regrouping = await regroup(sql, fresh);
    const report = await reportOn(sql, hauls, regrouping);
    await appendRecords(sql, fresh);
    const stored: StoredHaul[] = [];
    for (const [at, haul] of hauls.entries()) stored.push(await storeSearch(sql, haul, keys[at], stamp));
    const changed = await writePapers(sql, regrouping, stamp.round);
    if ((await storeNews(sql, news, stamp.run)) > 0 || changed) await relink(sql);
    return { ...report, hauls: stored };
  },
});
