// The SQL for what analyses need besides the input of a build.

import type { CitedWork } from "../../domain/analyses/data.js";
import type { AnalysisReader, PaperValue } from "../../service/analyses/ports.js";
import type { Sql } from "../database/sql.js";
import { readWorksInIdOrder } from "../networks/work-order.js";

const VALUES: Record<PaperValue, string> = {
  authors: "SELECT paper, authors AS value FROM papers",
  first_author: "SELECT paper, authors ->> 0 AS value FROM papers",
  type: "SELECT paper, type AS value FROM papers",
  corresponding_country: `
    SELECT paper, min(body ->> '$.corresponding.country') AS value FROM records JOIN members USING (record)
    WHERE contains(body, '"corresponding"') GROUP BY paper`,
  several_counts: `
    SELECT paper, 'yes' AS value FROM records JOIN members USING (record)
    WHERE paper IN (SELECT paper FROM members WHERE record <> paper)
    GROUP BY paper HAVING count(DISTINCT body ->> 'citedByCount') > 1`,
};

/** Every work with its description, which for a paper of the library is in `papers`. */
const WORKS = `
  SELECT work, id, 'W' || openalex AS source_id, doi, author, year, title, venue FROM works WHERE paper IS NULL
  UNION ALL
  SELECT work, papers.id, source_id, papers.doi, authors ->> 0, papers.year, papers.title, papers.venue
  FROM papers JOIN works USING (paper)`;

/**
 * There may be millions of works, of which a table names a few. So they stay text until one of a batch is asked for.
 */
const BATCH = 256;

type Text = string | null;
type Description = [work: number, id: string, Text, Text, Text, number | null, Text, Text];

export const createAnalysisReader = (sql: Sql): AnalysisReader => ({
  values: (name) => sql.column(`SELECT value FROM papers LEFT JOIN (${VALUES[name]}) USING (paper) ORDER BY id`),

  async citedWorks() {
    const { works: inIdOrder } = await readWorksInIdOrder(sql);
    const [dated, years] = await sql.integers(`SELECT work, year FROM (${WORKS}) WHERE year IS NOT NULL`);
    const yearOfWork = new Int32Array(1 + inIdOrder.reduce((highest, work) => Math.max(highest, work), 0));
    for (let at = 0; at < dated.length; at++) yearOfWork[dated[at]] = years[at];
    const rows = await sql.rows<{ batch: number; text: string }>(`
      SELECT work // ${BATCH} AS batch, string_agg(json_array(work, id, source_id, doi, author, year, title, venue)::VARCHAR) AS text
      FROM (${WORKS}) GROUP BY batch`);
    const texts = new Map(rows.map(({ batch, text }) => [batch, text]));
    const described = new Map<number, CitedWork>();

    function describe(index: number): CitedWork {
      if (!described.has(inIdOrder[index])) {
        const batch: Description[] = JSON.parse(`[${texts.get(Math.floor(inIdOrder[index] / BATCH))}]`);
        for (const [work, id, source_id, doi, author, year, title, venue] of batch)
          described.set(work, { id, source_id, doi, author, year, title, venue });
      }
      return described.get(inIdOrder[index]) as CitedWork;
    }
    return { years: inIdOrder.map((work) => yearOfWork[work]), describe };
  },
});
