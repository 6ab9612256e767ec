import { groupBy } from "../../domain/common/collections.js";
import { REGISTRATION_PATTERN } from "../../domain/studies/registrations.js";
import type { StudyClues, StudyWriter } from "../../service/studies/ports.js";
import { among, type Sql } from "../database/sql.js";
import { ABSTRACTS } from "../papers/corrections.js";
import { appendEntries, CURRENT_LINKS, CURRENT_TAGS, readNextEntry, selectCurrentValues } from "./entries.js";

type Value = { paper: number; field: string; value: string };

/**
 * The items of a list that records have under `key`, as (paper, item). The test on the text spares parsing the rest.
 */
const selectListed = (key: string): string => `
  SELECT paper, unnest(from_json(body -> '${key}', '["VARCHAR"]')) AS item
  FROM records JOIN members USING (record) WHERE contains(body, '"${key}":')`;

/** Any of a paper's abstracts may give the number: databases differ in whether they keep its last paragraph. */
const REGISTERED = `
  WITH listed AS (SELECT paper, list(DISTINCT item) AS numbers FROM (${selectListed("registryNumbers")}) GROUP BY paper),
  texts AS (
    SELECT paper, title AS text FROM papers
    UNION ALL SELECT paper, abstract FROM papers JOIN ${ABSTRACTS} ON record = abstract_record WHERE abstract_record < 0
    UNION ALL SELECT paper, abstract FROM records JOIN members USING (record) JOIN papers USING (paper) WHERE abstract_record > 0),
  mentioned AS (SELECT paper, string_agg(text, ' ') AS text FROM texts WHERE regexp_matches(text, $1, 'i') GROUP BY paper)
  SELECT paper, coalesce(numbers, []) AS registryNumbers, coalesce(text, '') AS text
  FROM listed FULL JOIN mentioned USING (paper) JOIN papers USING (paper) WHERE curation_status <> 'rejected'`;

const VERSIONS = `
  SELECT DISTINCT least(one.paper, other.paper) AS a, greatest(one.paper, other.paper) AS b
  FROM (${selectListed("versions")}) one
  JOIN (SELECT paper, doi FROM papers UNION SELECT paper, doi FROM records JOIN members USING (record)) other ON doi = item
  WHERE one.paper <> other.paper`;

export const createStudyStore = (sql: Sql): StudyWriter => ({
  async annotations(papers) {
    async function readByPaper<Row extends { paper: number }>(query: string): Promise<Map<number, Row[]>> {
      const condition = papers ? among("paper", papers) : "true";
      return groupBy(await sql.rows<Row>(`FROM (${query}) WHERE ${condition} ORDER BY ALL`), ({ paper }) => paper);
    }
    const tags = await readByPaper<{ paper: number; tag: string }>(CURRENT_TAGS);
    const extracted = await readByPaper<Value>(selectCurrentValues("extracted_fields"));
    const corrections = await readByPaper<Value>(selectCurrentValues("corrections"));
    const toObject = (rows: Value[] = []): Record<string, string> =>
      Object.fromEntries(rows.map(({ field, value }) => [field, value]));
    return (paper) => ({
      tags: (tags.get(paper) ?? []).map(({ tag }) => tag),
      extracted: toObject(extracted.get(paper)),
      corrections: toObject(corrections.get(paper)),
    });
  },

  links: () => sql.rows(`FROM (${CURRENT_LINKS}) ORDER BY study, paper`),

  findRegistered: () => sql.rows<StudyClues>(REGISTERED, REGISTRATION_PATTERN),

  findVersions: () => sql.rows(VERSIONS),

  setTags: (changes, run) =>
    appendEntries(
      sql,
      "tags",
      changes.map(({ paper, tag, added }) => [paper, tag, added]),
      run,
    ),

  setFields: (changes, run) =>
    appendEntries(
      sql,
      "extracted_fields",
      changes.map(({ paper, field, value }) => [paper, field, value]),
      run,
    ),

  async correct(changes, runInfo) {
    if (changes.length === 0) return;
    await appendEntries(
      sql,
      "corrections",
      changes.map(({ paper, field, value }) => [paper, field, value]),
      runInfo.run,
    );
    const { rewritePapers } = await import("./rewrite-papers.js");
    await rewritePapers(
      sql,
      changes.map(({ paper }) => paper),
      runInfo,
    );
  },

  // A study takes the number of its first entry, which no other study can have.
  async link(papers, name, run) {
    const study = await readNextEntry(sql, "study_links");
    await appendEntries(
      sql,
      "study_links",
      papers.map((paper) => [paper, study, name]),
      run,
    );
  },

  unlink: (papers, run) =>
    appendEntries(
      sql,
      "study_links",
      papers.map((paper) => [paper, null, null]),
      run,
    ),
});
