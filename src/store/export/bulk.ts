// Reads any number of papers in a given order, for the record exports and the screening sheet.
import { mergeRecords } from "../../domain/duplicates/merge.js";
import { applyCorrections, type Correction, listCurrentCorrections } from "../../domain/records/corrections.js";
import type { Status } from "../../domain/records/decision.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { buildCitationKey } from "../../domain/references/citation-key.js";
import type { BulkReader, KeyedPaper } from "../../service/export/ports.js";
import { spoolLines } from "../database/spool.js";
import { among, type Sql } from "../database/sql.js";
import { findPapersWithLongKeys } from "../papers/citation-keys.js";
import { ABSTRACTS, readCorrections } from "../papers/corrections.js";
import { createPaperReader, JSON_FIELDS } from "../papers/papers.js";

/** One record of a paper. `size` is the number of records that the paper has. */
type RecordLine = [
  paper: [id: string, status: Status, isSeed: boolean, size: number, record: number, abstract: string | null],
  body: SourceRecord,
  cites: SourceRecord["cites"],
  references: SourceRecord["references"],
];

/** No format writes reference lists. They are read only for a paper of several records, where they can settle a tie. */
const selectRecordLines = (condition: string): string => `
  SELECT concat(
    '[', json_array(id, curation_status, is_seed, size, record, abstract), ',', body,
    ',', coalesce(if(size > 1, cites, NULL), '[]'), ',', coalesce(if(size > 1, refs, NULL), '[]'), ']')
  FROM records JOIN (
    SELECT record, id, curation_status, is_seed, count(*) OVER (PARTITION BY paper) AS size
    FROM members JOIN papers USING (paper) WHERE ${condition}
  ) USING (record) ORDER BY id, record`;

async function* assemblePapers(
  batches: AsyncIterable<string[]>,
  corrections: Map<number, Correction[]>,
  withLongKey: Set<string>,
): AsyncGenerator<KeyedPaper[]> {
  let records: SourceRecord[] = [];
  let histories: Correction[][] = [];
  for await (const lines of batches) {
    const papers: KeyedPaper[] = [];
    for (const line of lines) {
      const [[id, status, isSeed, size, number, abstract], body, cites, references]: RecordLine = JSON.parse(line);
      if (abstract !== null) body.abstract = abstract;
      body.cites = cites;
      body.references = references;
      const history = corrections.get(number);
      if (history) histories.push(history);
      if (records.push(body) < size) continue;
      const record = applyCorrections(mergeRecords(records), listCurrentCorrections(histories));
      papers.push({ id, status, isSeed, record, key: buildCitationKey({ id, record }, withLongKey.has(id)) });
      [records, histories] = [[], []];
    }
    yield papers;
  }
}

async function* parseLines<Row>(batches: AsyncIterable<string[]>): AsyncGenerator<Row[]> {
  for await (const lines of batches) yield lines.map((line) => JSON.parse(line));
}

export const createBulkReader = (sql: Sql): BulkReader => ({
  async exportedPapers(filter) {
    const reader = createPaperReader(sql);
    const condition = among("paper", Array.from(await reader.keys(filter)));
    await sql.run(`CREATE OR REPLACE TEMP TABLE exported AS SELECT paper FROM papers WHERE ${condition}`);
    const isExported = "paper IN (FROM exported)";
    const corrections = await readCorrections(sql, "true");
    const withLongKey = await findPapersWithLongKeys(sql, reader, isExported);
    const { batches, discard } = await spoolLines(sql, selectRecordLines(isExported));
    return { batches: assemblePapers(batches, corrections, withLongKey), discard };
  },

  async listInOrder(fields, keys) {
    await sql.stage("listed", "place INTEGER, paper INTEGER", (row) => {
      for (const [place, key] of keys.entries()) row(place, key);
    });
    const values = fields.map((field) => `'${field}', ${field}${JSON_FIELDS.includes(field) ? "::JSON" : ""}`);
    const { batches, discard } = await spoolLines(
      sql,
      `SELECT json_object('key', paper, 'id', id, ${values.join()})::VARCHAR FROM listed JOIN papers USING (paper)
       LEFT JOIN (SELECT record AS abstract_record, abstract FROM ${ABSTRACTS}) USING (abstract_record) ORDER BY place`,
    );
    return { batches: parseLines(batches), discard };
  },
});
