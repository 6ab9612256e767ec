// Decides for each incoming record whether it is already stored, is a newer version of a stored one, or is new.
import type { SearchResult, SpooledBatch } from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";
import { hashRecord, type KeyedRecord, type RecordText, serializeRecord, toRecordRow } from "../papers/records.js";
import { type NumberedBatch, selectSpooled } from "./spool-queries.js";

type Incoming = SearchResult["records"][number];

export type RecordKeys = {
  /** A list for each result. */
  keys: number[][];
  /** The new records and the new versions, apart from spooled ones. */
  changed: KeyedRecord[];
  /** The new spooled records in ascending order, and the batches that hold them. */
  spooled: { keys: number[]; batches: NumberedBatch[] };
};

type Records = Pick<SearchResult, "records" | "spooled" | "refreshed">;

/** The position of each of a result's records, spooled or not. */
export const listPositions = ({ records, spooled = [] }: Records): number[] =>
  records.map(({ index }) => index).concat(spooled.flatMap(({ indexes }) => indexes));

/** Below this, hashing the incoming records twice is cheaper than reading the digest of every stored one. */
const FEW_RECORDS = 2000;

/** Stored records by digest. `isFormer`: the record has been replaced by a newer version since. */
type StoredDigests = Map<string, { key: number; isFormer: boolean }>;

async function readDigests(sql: Sql, results: readonly Records[]): Promise<StoredDigests> {
  const incoming = results.flatMap(({ records }) => records);
  const isFew = incoming.length < FEW_RECORDS && !results.some(({ spooled }) => spooled?.length);
  const rows = await sql.rows<{ digest: string; key: number; isFormer: boolean }>(
    `FROM (SELECT digest, record AS key, false AS isFormer FROM records UNION ALL SELECT digest, record, true FROM former_records)
     ${isFew ? "WHERE digest IN (SELECT unnest($1::VARCHAR[]))" : ""} ORDER BY isFormer DESC, key DESC`,
    ...(isFew ? [incoming.map(({ record }) => hashRecord(serializeRecord(record)))] : []),
  );
  return new Map(rows.map((row) => [row.digest, row]));
}

/**
 * `olderVersions` gives the stored records that an incoming one replaces. A version that was replaced earlier comes
 * back only if the index was asked afresh, since a saved reply can be older than the library's record.
 * Returns the function that assigns the keys. Its `onNew` gets each new record with its text, which is slow to make again
 * and too large to keep.
 */
async function prepareKeys(
  sql: Sql,
  results: readonly Records[],
  olderVersions: Map<Incoming, { key: number; digest: string }[]>,
): Promise<(onNew?: (keyed: KeyedRecord, text: RecordText) => void) => RecordKeys> {
  let lastKey = await sql.value("SELECT coalesce(max(record), 0) FROM records");
  const stored: StoredDigests = lastKey > 0 ? await readDigests(sql, results) : new Map();
  return (onNew) => {
    const changed = new Map<number, KeyedRecord>();
    const assignKey = (incoming: Incoming, refreshed: boolean): number => {
      const { record, status } = incoming;
      const text = serializeRecord(record);
      const digest = hashRecord(text);
      const known = stored.get(digest);
      if (known?.isFormer && !refreshed) return known.key;
      const older = olderVersions.get(incoming) ?? [];
      for (const old of older) if (old.digest !== digest) changed.set(old.key, { key: old.key, digest, record });
      const key = older[0]?.key ?? known?.key ?? ++lastKey;
      if (!known) stored.set(digest, { key, isFormer: false });
      if (known || older.length > 0) return key;
      const keyed = { key, digest, record, status };
      changed.set(key, keyed);
      onNew?.(keyed, text);
      return key;
    };
    const added: RecordKeys["spooled"] = { keys: [], batches: [] };
    // A spooled record's key follows from its position. So a batch with a new record takes a key for every position, and
    // its known records leave gaps. If the next batch used those keys, `selectSpooled` would read the known records too.
    const assignSpooledKeys = (batch: SpooledBatch): number[] => {
      const offset = lastKey;
      const keys = batch.digests.map((digest, at) => {
        const known = stored.get(digest);
        if (known) return known.key;
        const key = offset + at + 1;
        stored.set(digest, { key, isFormer: false });
        added.keys.push(key);
        return key;
      });
      if (keys.some((key) => key > offset)) {
        added.batches.push({ ...batch, offset });
        lastKey = offset + keys.length;
      }
      return keys;
    };
    const keys = results.map(({ records, spooled = [], refreshed = false }) =>
      records.map((one) => assignKey(one, refreshed)).concat(spooled.flatMap(assignSpooledKeys)),
    );
    return { keys, changed: [...changed.values()], spooled: added };
  };
}

/** The keys that `storeRecords` would give. */
export const previewRecords = async (...args: Parameters<typeof prepareKeys>): Promise<RecordKeys> =>
  (await prepareKeys(...args))();

/** Stores the new records and the new versions. A replaced version moves to `former_records`; its key stays in use. */
export async function storeRecords(run: number, ...args: Parameters<typeof prepareKeys>): Promise<RecordKeys> {
  const [sql] = args;
  const lastStored = await sql.value("SELECT coalesce(max(record), 0) FROM records");
  const assign = await prepareKeys(...args);
  const assigned = await sql.append("records", (row) => assign((keyed, text) => row(...toRecordRow(keyed, text))));
  if (assigned.spooled.keys.length > 0) {
    await sql.insert("records", ...selectSpooled("records", assigned.spooled.batches, assigned.spooled.keys));
  }
  const newVersions = assigned.changed.filter(({ key }) => key <= lastStored);
  if (newVersions.length === 0) return assigned;
  await sql.stage("replaced", "record INTEGER", (row) => {
    for (const { key } of newVersions) row(key);
  });
  await sql.insert(
    "former_records",
    "SELECT record, digest, body, abstract, cites, refs, $1 FROM records SEMI JOIN replaced USING (record)",
    run,
  );
  await sql.run("DELETE FROM records WHERE record IN (FROM replaced)");
  await sql.append("records", (row) => {
    for (const keyed of newVersions) row(...toRecordRow(keyed, serializeRecord(keyed.record)));
  });
  return assigned;
}
