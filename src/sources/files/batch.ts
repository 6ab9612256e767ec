// A run of a file's entries, with all that the reader needs to know of them once their records are no longer in memory.
import { hashEntry } from "../../domain/duplicates/same-export.js";
import type { Database, SourceRecord } from "../../domain/records/record.js";
import type { SpooledBatch } from "../../service/search/ports.js";
import type { Entry } from "../formats/format.js";
import type { LineBlock } from "./open-file.js";

/** What holds for the records of a batch or of a whole file. */
export class Contents {
  /** The first record's. */
  database?: Database;
  /** The sum of the records' `hashEntry`. */
  entryHashes = 0n;
  hasReferences = false;
  hasAffiliations = false;
  hasIdentifiers = false;
  /** The trial register of each record, or `undefined` for a record that is from none. */
  registers = new Set<string | undefined>();

  addRecord(record: SourceRecord, register: string | undefined): void {
    this.database ??= record.database;
    this.entryHashes += hashEntry(record);
    this.hasReferences ||= record.references.length + record.cites.length > 0;
    this.hasAffiliations ||= record.institutions.length > 0;
    this.hasIdentifiers ||= (record.doi ?? record.pmid ?? record.openalex) !== undefined;
    this.registers.add(register);
  }

  add(other: Contents): void {
    this.database ??= other.database;
    this.entryHashes += other.entryHashes;
    this.hasReferences ||= other.hasReferences;
    this.hasAffiliations ||= other.hasAffiliations;
    this.hasIdentifiers ||= other.hasIdentifiers;
    for (const register of other.registers) this.registers.add(register);
  }
}

export type Batch = {
  /** `index` is the entry's position in the batch, from 1. Empty once the records are in `spooled`. */
  records: { index: number; record: SourceRecord }[];
  spooled?: SpooledBatch;
  faults: { line: number; fault: string }[];
  warnings: { line: number; warning: string }[];
  contents: Contents;
};

/** Moves records from memory to temporary files. */
export interface Spool {
  add(entries: Iterable<Entry>): Batch;
  /** Reads a JSON Lines file on worker threads, and gives its batches in order, each already spooled. */
  readJsonLines(blocks: AsyncIterable<LineBlock>): AsyncIterable<Batch>;
}

/** With `take`, each record goes to it and is not kept in the batch. */
export function createBatch(entries: Iterable<Entry>, take?: (index: number, record: SourceRecord) => void): Batch {
  const batch: Batch = { records: [], faults: [], warnings: [], contents: new Contents() };
  let index = 0;
  for (const entry of entries) {
    index++;
    if ("fault" in entry) batch.faults.push(entry);
    else {
      if (take) take(index, entry.record);
      else batch.records.push({ index, record: entry.record });
      batch.contents.addRecord(entry.record, entry.register);
      for (const warning of entry.warnings ?? []) batch.warnings.push({ line: entry.line, warning });
    }
  }
  return batch;
}
