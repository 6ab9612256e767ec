/** The SQL that loads papers, authors, institutions, keywords and references for a build. */

import { sumBy } from "../../domain/common/collections.js";
import {
  computeRowStarts,
  dedupeRows,
  fillRows,
  groupIntoRows,
  indexKeys,
  renumber,
  rowAt,
  type SparseRows,
} from "../../domain/common/sparse-rows.js";
import type { PaperAttribute } from "../../domain/networks/build-options.js";
import type { CitedName } from "../../domain/references/cited-names.js";
import type { CitedWorkLabel, CorpusReader, CountedKind, Entities } from "../../service/networks/ports.js";
import type { Sql } from "../database/sql.js";
import { ABSTRACTS } from "../papers/corrections.js";
import { AUTHORS, INSTITUTIONS, PAPER_COUNTRIES, SOURCES, selectCommonestNames } from "../papers/entities.js";
import { joinAuthors } from "../papers/join-authors.js";
import { selectKeywords } from "../papers/keywords.js";
import { renameEntities } from "../papers/rename-entities.js";
import { IN_SCOPE } from "../papers/scopes.js";
import { CITED_NAMES } from "./cited-names.js";
import { readInSlices } from "./slices.js";
import { readWorksInIdOrder, type WorkOrder } from "./work-order.js";

const ENTITIES: Record<Exclude<CountedKind, "keywords">, string> = {
  authors: AUTHORS,
  institutions: INSTITUTIONS,
  sources: SOURCES,
  countries: PAPER_COUNTRIES,
};

const COUNTRIES = `
  SELECT id, min(country) AS country
  FROM entities JOIN (SELECT paper, position, country FROM affiliations) USING (paper, position) GROUP BY id`;

/** Queries for the attributes that are not a column of `papers` with the same name. */
const ATTRIBUTE_QUERIES: Partial<Record<PaperAttribute, string>> = {
  source: "SELECT paper, venue AS value FROM papers",
  publisher: "SELECT paper, min(body ->> 'publisher') AS value FROM records JOIN members USING (record) GROUP BY paper",
  country: "SELECT paper, arg_min(country, position) AS value FROM affiliations GROUP BY paper",
};

/**
 * Recognizes reviews by title, because many sources give them the type "article". It must not match `Peer review` or `a
 * survey of nurses`.
 */
const REVIEW_TITLE = [
  "(systematic|literature|scoping|narrative|critical|comprehensive|concise|umbrella|\\ba) (mini-?)?review\\b",
  "meta-?analysis",
  "^a survey on\\b",
  ": (a survey|an overview|review)\\W*$",
].join("|");

/** The works that each paper cites, in ascending order. The two arrays turn the store's numbers into indexes. */
async function readCitations(
  sql: Sql,
  paperIndexes: Int32Array,
  paperCount: number,
  workIndexes: Int32Array,
): Promise<SparseRows> {
  const [papers, counts, lastRows] = await sql.integers(
    "SELECT paper, count(*)::INTEGER, max(rowid)::INTEGER FROM citations GROUP BY paper",
  );
  const lengths = new Int32Array(paperCount);
  for (let at = 0; at < papers.length; at++) lengths[paperIndexes[papers[at]]] = counts[at];
  const start = computeRowStarts(lengths);
  const rows = { start, items: new Int32Array(start[paperCount]) };
  const next = start.slice();
  const end = 1 + lastRows.reduce((last, row) => Math.max(last, row), -1);
  for await (const [citing, cited] of readInSlices(sql, "SELECT paper, work FROM citations WHERE true", "rowid", end)) {
    renumber(citing, paperIndexes);
    renumber(cited, workIndexes);
    fillRows(rows.items, next, citing, cited);
  }
  for (let paper = 0; paper < paperCount; paper++) rowAt(rows, paper).sort();
  return rows;
}

const NAMES_IN_A_BATCH = 20_000;

/** Reads the temporary table `named`. Lists in JSON reach JavaScript several times faster than single values. */
async function readNames(sql: Sql, hasCountries: boolean): Promise<Omit<Entities, "ofPapers">> {
  type Batch = Omit<Entities, "ofPapers"> & { entities: number[] };
  const texts = await sql.column<string>(`
    SELECT to_json({entities: list(entity), ids: list(id), names: list(name), countries: ${hasCountries ? "list(country)" : "[]"}})::VARCHAR
    FROM named GROUP BY entity // ${NAMES_IN_A_BATCH}`);
  const batches = texts.map((text): Batch => JSON.parse(text));
  function gather<Value>(getValues: (batch: Batch) => Value[]): Value[] {
    const all = new Array<Value>(sumBy(batches, (batch) => getValues(batch).length));
    for (const batch of batches) {
      const values = getValues(batch);
      for (let at = 0; at < values.length; at++) all[batch.entities[at]] = values[at];
    }
    return all;
  }
  return {
    ids: gather(({ ids }) => ids),
    names: gather(({ names }) => names),
    countries: gather(({ countries }) => countries),
  };
}

export function createCorpusReader(sql: Sql): CorpusReader {
  let keys: Int32Array | undefined;
  let works: Promise<WorkOrder> | undefined;
  const readWorks = (): Promise<WorkOrder> => {
    works ??= readWorksInIdOrder(sql);
    return works;
  };

  /** For each paper's key, its index in id order; and the number of papers. */
  async function readPaperIndexes(): Promise<{ indexes: Int32Array; count: number }> {
    keys ??= (await sql.integers("SELECT paper FROM papers ORDER BY id"))[0];
    return { indexes: indexKeys(keys), count: keys.length };
  }

  return {
    papers: () =>
      sql.readAll(
        "struct_pack(id, title, year, doi, source_id, venue, cited_by_count, is_seed, curation_status, is_retracted, is_included)",
        `(SELECT *, ${IN_SCOPE.included} AS is_included FROM papers)`,
        "id",
      ),

    values(attribute) {
      const values = ATTRIBUTE_QUERIES[attribute] ?? `SELECT paper, ${attribute} AS value FROM papers`;
      return sql.readAll("value::VARCHAR", `(SELECT paper, id FROM papers) LEFT JOIN (${values}) USING (paper)`, "id");
    },

    async entities(kind, keywords, thesaurus) {
      if (kind === "authors") await joinAuthors(sql);
      await sql.run(
        `CREATE OR REPLACE TEMP TABLE entities AS ${kind === "keywords" ? selectKeywords(keywords) : ENTITIES[kind]}`,
      );
      if (thesaurus && (kind === "authors" || kind === "institutions")) await renameEntities(sql, kind, thesaurus);
      await sql.run(`
        CREATE OR REPLACE TEMP TABLE named AS
        SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS entity, * FROM (${selectCommonestNames("FROM entities")})
        ${kind === "institutions" ? `LEFT JOIN (${COUNTRIES}) USING (id)` : ""}`);
      const { ids, names, countries } = await readNames(sql, kind === "institutions");
      const [papers, entities] = await sql.integers(
        "SELECT paper, entity FROM entities JOIN named USING (id) ORDER BY position",
      );
      const { indexes, count } = await readPaperIndexes();
      renumber(papers, indexes);
      const ofPapers = dedupeRows(groupIntoRows(papers, entities, count), ids.length);
      return { ids, names, countries, ofPapers };
    },

    async references() {
      const { works, lastPapers } = await readWorks();
      const { indexes, count } = await readPaperIndexes();
      const paperOfWork = new Int32Array(works.length).fill(-1);
      paperOfWork.set(
        lastPapers.map((key) => (key < 0 ? -1 : indexes[key])),
        works.length - lastPapers.length,
      );
      return { ofPapers: await readCitations(sql, indexes, count, indexKeys(works)), paperOfWork };
    },

    async sharedWorks() {
      // Most cited works are known only by their OpenAlex number, which has been read already.
      const hasOnlyNumber =
        "openalex IS NOT NULL AND doi IS NULL AND author IS NULL AND title IS NULL AND venue IS NULL AND year IS NULL";
      const rows = await sql.readAll<CitedWorkLabel & { work: number }>(
        "struct_pack(work, id, openalex, doi, author, year, title, venue)",
        `(WITH described AS MATERIALIZED (FROM works WHERE paper IS NULL AND NOT (${hasOnlyNumber}))
          FROM described WHERE work IN (SELECT work FROM citations SEMI JOIN described USING (work) GROUP BY work HAVING count(*) > 1))`,
        "work",
      );
      const described = new Map(rows.map((row) => [row.work, row]));
      const { works, getOpenAlexNumber } = await readWorks();
      return (index) => {
        const openalex = getOpenAlexNumber(index);
        return described.get(works[index]) ?? { id: `W${openalex}`, openalex };
      };
    },

    async citedNames(kind) {
      await sql.run(`
        CREATE OR REPLACE TEMP TABLE cited_names AS ${CITED_NAMES[kind]};
        CREATE OR REPLACE TEMP TABLE spellings AS
        SELECT (row_number() OVER (ORDER BY name) - 1)::INTEGER AS spelling, name, count(*) AS works,
          bool_or(is_from_record) AS isFromRecord
        FROM cited_names GROUP BY name`);
      const spellings = await sql.readAll<CitedName>("struct_pack(name, works, isFromRecord)", "spellings", "spelling");
      const [named, numbers] = await sql.integers("SELECT work, spelling FROM cited_names JOIN spellings USING (name)");
      const places = indexKeys(named);
      return { spellings, ofWorks: (await readWorks()).works.map((work) => numbers[places[work]] ?? -1) };
    },

    abstracts: () =>
      sql.readAll(
        "abstract",
        `(SELECT id, abstract_record AS record FROM papers) LEFT JOIN ${ABSTRACTS} USING (record)`,
        "id",
      ),

    reviews: () =>
      sql.column("SELECT id FROM papers WHERE type = 'review' OR regexp_matches(title, $1, 'i')", REVIEW_TITLE),

    async citationsAmong(ids) {
      await sql.stage("chosen", "place INTEGER, id VARCHAR", (row) => {
        for (const [place, id] of ids.entries()) row(place, id);
      });
      const [citing, cited] = await sql.integers(`
        WITH among AS MATERIALIZED (SELECT place, paper, work FROM chosen JOIN works USING (id) WHERE paper IS NOT NULL)
        SELECT citing.place, cited.place
        FROM citations JOIN among citing USING (paper) JOIN among cited ON cited.work = citations.work`);
      return groupIntoRows(citing, cited, ids.length);
    },
  };
}
