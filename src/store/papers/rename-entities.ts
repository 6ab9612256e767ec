import { nameKey } from "../../domain/authors/names.js";
import { listNamedPapers, renameSpellings, type Spelling } from "../../domain/authors/rename.js";
import { keywordKey } from "../../domain/common/text.js";
import type { Thesaurus } from "../../domain/keywords/thesaurus.js";
import type { Sql } from "../database/sql.js";
import { selectCommonestNames } from "./entities.js";

const KINDS = {
  authors: { table: "authorships", otherId: "orcid", toKey: (name: string): string => nameKey({ name }) },
  institutions: { table: "affiliations", otherId: "ror", toKey: keywordKey },
};

/** Applies a thesaurus to the temporary table `entities`, which holds the result of `AUTHORS` or `INSTITUTIONS`. */
export async function renameEntities(sql: Sql, kind: keyof typeof KINDS, thesaurus: Thesaurus): Promise<void> {
  const { table, otherId, toKey } = KINDS[kind];
  await sql.run(
    `CREATE OR REPLACE TEMP TABLE spelled AS
    WITH named AS (
      SELECT paper, [x FOR x IN [id, doi] IF x IS NOT NULL] AS ids FROM papers
      WHERE id IN (SELECT unnest($1::VARCHAR[])) OR doi IN (SELECT unnest($1::VARCHAR[]))
    )
    SELECT paper, position, id, entities.name, [x FOR x IN [source_id, ${otherId}] IF x IS NOT NULL] AS givenIds,
      coalesce(ids, []) AS paperIds, (dense_rank() OVER (ORDER BY id, entities.name, source_id, ${otherId}, ids) - 1)::INTEGER AS spelling
    FROM entities JOIN ${table} USING (paper, position) LEFT JOIN named USING (paper)`,
    listNamedPapers(thesaurus),
  );
  const spellings = await sql.readAll<Spelling>(
    "struct_pack(id, name := listed.name, givenIds, paperIds, uses, isShown := listed.name = shown.name)",
    `(SELECT spelling, id, name, givenIds, paperIds, count(*) AS uses FROM spelled GROUP BY ALL) listed
      JOIN (${selectCommonestNames("FROM entities")}) shown USING (id)`,
    "spelling",
  );
  await sql.stage("renamed", "spelling INTEGER, id VARCHAR, name VARCHAR", (row) => {
    for (const [at, renamed] of renameSpellings(spellings, thesaurus, toKey).entries())
      if (renamed !== spellings[at]) row(at, renamed?.id, renamed?.name);
  });
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE entities AS
    SELECT paper, position, id, name FROM spelled ANTI JOIN renamed USING (spelling)
    UNION ALL SELECT paper, position, renamed.id, renamed.name FROM spelled JOIN renamed USING (spelling) WHERE renamed.id IS NOT NULL`);
}
