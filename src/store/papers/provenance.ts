import type { StoredSearch } from "../../domain/records/search.js";
import type { Discovery, ProvenanceReader, SearchHit } from "../../service/papers/ports.js";
import { among, type Sql } from "../database/sql.js";

/** Reads where papers came from: the searches, their hits, and the papers that chaining reached them through. */
export const createProvenanceReader = (sql: Sql): ProvenanceReader => ({
  async searches() {
    const rows = await sql.rows<Record<string, unknown>>(`
      SELECT searches.*, coalesce(records, 0) AS records
      FROM searches LEFT JOIN (SELECT search, count(*) AS records FROM sightings GROUP BY search) USING (search) ORDER BY search`);
    return rows.map((row) => {
      const given = Object.entries({ ...row, details: JSON.parse((row.details as string | null) ?? "null") });
      return Object.fromEntries(given.filter(([, value]) => value !== null)) as StoredSearch;
    });
  },

  searchHits: (papers) =>
    sql.rows<SearchHit>(`
      SELECT paper, search, name AS source, position AS index
      FROM sightings JOIN members USING (record) JOIN searches USING (search)
      WHERE ${papers ? among("paper", papers) : "true"} ORDER BY source, index, search`),

  async discoveries(paper) {
    if ((await sql.value("SELECT count(*) FROM discoveries")) === 0) return [];
    return sql.rows<Discovery>(
      `SELECT search, direction, hop, list(DISTINCT id ORDER BY id) AS origins
       FROM discoveries JOIN members ON members.record = origin JOIN papers USING (paper)
       WHERE discoveries.record IN (SELECT record FROM members WHERE paper = $1) GROUP BY ALL ORDER BY ALL`,
      paper,
    );
  },
});
