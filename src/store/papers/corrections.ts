import { groupBy } from "../../domain/common/collections.js";
import type { Correction } from "../../domain/records/corrections.js";
import type { Sql } from "../database/sql.js";

/**
 * Every abstract, as (record, abstract), for joining on `papers.abstract_record`. A corrected abstract is in no
 * record, so it stands under the negative of its entry's number.
 */
export const ABSTRACTS = `(
  SELECT record, abstract FROM records
  UNION ALL SELECT DISTINCT -entry, value FROM corrections WHERE field = 'abstract' AND value IS NOT NULL)`;

/** The corrections ever made on the records that meet `condition`, by record. */
export async function readCorrections(sql: Sql, condition: string): Promise<Map<number, Correction[]>> {
  const rows = await sql.rows<Correction & { record: number }>(
    `SELECT entry, record, field, value FROM corrections WHERE ${condition}`,
  );
  return groupBy(rows, ({ record }) => record);
}
