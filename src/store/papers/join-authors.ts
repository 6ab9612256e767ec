// Runs the rules of `domain/authors/identify.ts` on the authors that they could change, which SQL picks out first.
import { COMMON_FAMILY_NAMES, findCommonNames } from "../../domain/authors/common-names.js";
import { getOwnId, identifyAuthors } from "../../domain/authors/identify.js";
import type { Signature } from "../../domain/authors/person.js";
import { groupIntoRows, type SparseRows } from "../../domain/common/sparse-rows.js";
import type { Sql } from "../database/sql.js";

/** All the authorships of each paper on which someone shares a short name or an ORCID with another, or has a common name. */
const IN_QUESTION = `
  WITH own AS (SELECT *, coalesce(source_id, orcid, name_key) AS own_id FROM authorships),
  in_question AS (
    SELECT own_id FROM own WHERE short_name IN (SELECT short_name FROM own GROUP BY 1 HAVING min(own_id) < max(own_id))
    UNION ALL SELECT own_id FROM own WHERE orcid IN (SELECT orcid FROM own GROUP BY 1 HAVING min(own_id) < max(own_id))
    UNION ALL SELECT own_id FROM own WHERE own_id = short_name AND short_name[3:] IN (SELECT unnest($1::VARCHAR[]))
    UNION ALL SELECT own_id FROM own WHERE own_id IN (SELECT unnest(string_split($2, '|'))) GROUP BY 1 HAVING count(*) > 1
  )
  SELECT paper, position, name, name_key AS key, short_name AS short, source_id AS id, orcid
  FROM authorships WHERE paper IN (SELECT paper FROM own WHERE own_id IN (FROM in_question))`;

const SIGNATURE = "name, key, short, id, orcid";

/** The common names of the library. If every author has an id, none is needed. A group's short name has no initial. */
async function readCommonNames(sql: Sql): Promise<Set<string>> {
  const keys = await sql.value<string | null>(`
    SELECT string_agg(DISTINCT name_key, '|') FROM authorships
    WHERE short_name[2] = ' ' AND EXISTS (FROM authorships WHERE source_id IS NULL AND orcid IS NULL)`);
  return findCommonNames(keys?.split("|") ?? []);
}

/** The institutions of the papers in question, by paper key. They are evidence only for common names. */
async function readInstitutions(sql: Sql, papers: Int32Array, isNeeded: boolean): Promise<SparseRows> {
  const [paper, institution] = isNeeded
    ? await sql.integers(`
        SELECT DISTINCT paper, (dense_rank() OVER (ORDER BY name_key))::INTEGER
        FROM affiliations SEMI JOIN authors_in_question USING (paper) WHERE name_key <> ''`)
    : [new Int32Array(), new Int32Array()];
  return groupIntoRows(paper, institution, 1 + papers.reduce((highest, key) => Math.max(highest, key), 0));
}

/** Makes the temporary table `joined_authors`: the authorships whose author has another id than their own, with that id. */
export async function joinAuthors(sql: Sql): Promise<void> {
  const commonNames = await readCommonNames(sql);
  await sql.run(
    `CREATE OR REPLACE TEMP TABLE authors_in_question AS
    SELECT *, (dense_rank() OVER (ORDER BY ${SIGNATURE}) - 1)::INTEGER AS signature FROM (${IN_QUESTION})`,
    [...COMMON_FAMILY_NAMES],
    [...commonNames].join("|"),
  );
  const signatures = await sql.readAll<Signature>(
    `struct_pack(${SIGNATURE})`,
    `(SELECT DISTINCT signature, ${SIGNATURE} FROM authors_in_question)`,
    "signature",
  );
  const [paper, position, signature] = await sql.integers(`
    SELECT paper, position, signature FROM authors_in_question JOIN papers USING (paper) ORDER BY papers.id, position`);
  const institutions = await readInstitutions(sql, paper, commonNames.size > 0);
  const ids = identifyAuthors({ paper, signature, signatures, institutions, commonNames });
  await sql.stage("joined_authors", "paper INTEGER, position INTEGER, id VARCHAR", (row) => {
    for (const [at, id] of ids.entries())
      if (id !== getOwnId(signatures[signature[at]])) row(paper[at], position[at], id);
  });
}
