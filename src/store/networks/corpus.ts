/** The SQL that loads papers, authors, institutions, keywords and references for a build. */

import {
  dedupeRows,
  groupIndexes,
  invertIndexes,
  renumber,
  rowAt,
  rowCount,
  type SparseRows,
} from "../../domain/common/sparse-rows.js";
import type { PaperAttribute } from "../../domain/networks/build-options.js";
import type { CitedName } from "../../domain/references/cited-names.js";
import type { CitedWorkLabel, CorpusReader, CountedKind } from "../../service/networks/ports.js";
import type { Sql } from "../database/sql.js";
import { ABSTRACTS } from "../papers/corrections.js";
import { AUTHORS, INSTITUTIONS, PAPER_COUNTRIES, SOURCES, selectCommonestNames } from "../papers/entities.js";
import { joinAuthors } from "../papers/join-authors.js";
import { selectKeywords } from "../papers/keywords.js";
import { renameEntities } from "../papers/rename-entities.js";
import { IN_SCOPE } from "../papers/scopes.js";
import { CITED_NAMES } from "./cited-names.js";
import { readWorksInIdOrder } from "./work-order.js";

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
const ELSEWHERE: Partial<Record<PaperAttribute, string>> = {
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

/** Groups (owner, item) pairs into one row of items for each owner, keeping the order of the pairs. */
function groupIntoRows(owners: Int32Array, items: Int32Array, ownerCount: number): SparseRows {
  const lists = groupIndexes(owners, ownerCount);
  renumber(lists.items, items);
  return lists;
}

const indexByKey = (keys: Int32Array): Int32Array =>
  invertIndexes(keys, 1 + keys.reduce((highest, key) => Math.max(highest, key), 0));

export function createCorpusReader(sql: Sql): CorpusReader {
  const readAll = <Value>(value: string, source: string, order: string): Promise<Value[]> =>
    sql.readAll(value, source, order);

  let keys: Int32Array | undefined;
  let works: Promise<Int32Array> | undefined;
  const readWorks = (): Promise<Int32Array> => {
    works ??= readWorksInIdOrder(sql);
    return works;
  };

  /** Replaces the paper keys in `column` with the papers' indexes in id order. Returns the number of papers. */
  async function toPaperIndexes(column: Int32Array): Promise<number> {
    keys ??= (await sql.integers("SELECT paper FROM papers ORDER BY id"))[0];
    renumber(column, indexByKey(keys));
    return keys.length;
  }

  return {
    papers: () =>
      readAll(
        "struct_pack(id, title, year, doi, source_id, venue, cited_by_count, is_seed, curation_status, is_retracted, is_included)",
        `(SELECT *, ${IN_SCOPE.included} AS is_included FROM papers)`,
        "id",
      ),

    values(attribute) {
      const values = ELSEWHERE[attribute] ?? `SELECT paper, ${attribute} AS value FROM papers`;
      return readAll("value::VARCHAR", `(SELECT paper, id FROM papers) LEFT JOIN (${values}) USING (paper)`, "id");
    },

    async entities(kind, keywords, thesaurus) {
      if (kind === "authors") await joinAuthors(sql);
      await sql.run(
        `CREATE OR REPLACE TEMP TABLE entities AS ${kind === "keywords" ? selectKeywords(keywords) : ENTITIES[kind]}`,
      );
      if (thesaurus && (kind === "authors" || kind === "institutions")) await renameEntities(sql, kind, thesaurus);
      await sql.run(`
        CREATE OR REPLACE TEMP TABLE named AS
        SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS entity, id, name FROM (${selectCommonestNames("FROM entities")})`);
      const ids = await readAll<string>("id", "named", "entity");
      const names = await readAll<string>("name", "named", "entity");
      const countries =
        kind === "institutions"
          ? await readAll<string>("country", `named LEFT JOIN (${COUNTRIES}) USING (id)`, "entity")
          : [];
      const [papers, entities] = await sql.integers(
        "SELECT paper, entity FROM entities JOIN named USING (id) ORDER BY position",
      );
      const ofPapers = dedupeRows(groupIntoRows(papers, entities, await toPaperIndexes(papers)), ids.length);
      return { ids, names, countries, ofPapers };
    },

    async references() {
      const [citing, cited] = await sql.integers("SELECT paper, work FROM citations");
      const [papers, works] = await sql.integers("SELECT paper, work FROM works WHERE paper IS NOT NULL");
      const inIdOrder = await readWorks();
      const workIndexes = indexByKey(inIdOrder);
      const paperOfWork = new Int32Array(inIdOrder.length).fill(-1);
      await toPaperIndexes(papers);
      for (let at = 0; at < works.length; at++) paperOfWork[workIndexes[works[at]]] = papers[at];
      renumber(cited, workIndexes);
      const ofPapers = groupIntoRows(citing, cited, await toPaperIndexes(citing));
      for (let paper = 0; paper < rowCount(ofPapers); paper++) rowAt(ofPapers, paper).sort();
      return { ofPapers, paperOfWork };
    },

    async sharedWorks() {
      // Most cited works are known only by their OpenAlex number, so they are read as integers, which is faster.
      const isBare =
        "coalesce(id = 'W' || openalex, false) AND coalesce(doi, author, title, venue) IS NULL AND year IS NULL";
      const [bare, high, low] = await sql.integers(`
        SELECT work, (openalex // 1000000000)::INTEGER, (openalex % 1000000000)::INTEGER FROM works WHERE paper IS NULL AND ${isBare}`);
      const bareIndexes = indexByKey(bare);
      const rows = await readAll<CitedWorkLabel & { work: number }>(
        "struct_pack(work, id, openalex, doi, author, year, title, venue)",
        `(WITH described AS MATERIALIZED (FROM works WHERE paper IS NULL AND NOT (${isBare}))
          FROM described WHERE work IN (SELECT work FROM citations SEMI JOIN described USING (work) GROUP BY work HAVING count(*) > 1))`,
        "work",
      );
      const described = new Map(rows.map((row) => [row.work, row]));
      const inIdOrder = await readWorks();
      return (index) => {
        const work = inIdOrder[index];
        const openalex = high[bareIndexes[work]] * 1e9 + low[bareIndexes[work]];
        return described.get(work) ?? { id: `W${openalex}`, openalex };
      };
    },

    async citedNames(kind) {
      await sql.run(`
        CREATE OR REPLACE TEMP TABLE cited_names AS ${CITED_NAMES[kind]};
        CREATE OR REPLACE TEMP TABLE spellings AS
        SELECT (row_number() OVER (ORDER BY name) - 1)::INTEGER AS spelling, name, count(*) AS works,
          bool_or(is_from_record) AS isFromRecord
        FROM cited_names GROUP BY name`);
      const spellings = await readAll<CitedName>("struct_pack(name, works, isFromRecord)", "spellings", "spelling");
      const [named, numbers] = await sql.integers("SELECT work, spelling FROM cited_names JOIN spellings USING (name)");
      const places = indexByKey(named);
      return { spellings, ofWorks: (await readWorks()).map((work) => numbers[places[work]] ?? -1) };
    },

    abstracts: () =>
      readAll(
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
