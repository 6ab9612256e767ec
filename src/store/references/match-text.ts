// Matches the references that records give as text, for `link.ts`.
import { groupBy, sumBy } from "../../domain/common/collections.js";
import { combineReferenceLists } from "../../domain/references/cited-once.js";
import { type MatchedWork, matchReferences } from "../../domain/references/match.js";
import { formatFirstAuthor, formatVenue } from "../../domain/references/reference.js";
import type { Sql } from "../database/sql.js";
import { readKnownWorks } from "./known-works.js";

/** A paper's reference lists: one of texts for each of its sources, and the ids in its OpenAlex list. */
type ReferenceLists = { paper: number; texts: string[][]; openAlex: string[] };
/** `fromText` has the works of each text list. `cited` has all the works that the paper cites, each once. */
type MatchedPaper = { paper: number; fromText: MatchedWork[][]; cited: MatchedWork[] };

/** The reference lists of each paper that has any as text. Its OpenAlex list comes as ids. */
async function readReferenceLists(sql: Sql): Promise<ReferenceLists[]> {
  const texts = await sql.rows<{ paper: number; refs: string }>(
    "SELECT DISTINCT paper, refs FROM records JOIN members USING (record) WHERE refs IS NOT NULL",
  );
  const numbered = await sql.rows<{ paper: number; ids: string }>(`
    SELECT paper, string_agg(DISTINCT id, ' ' ORDER BY id) AS ids
    FROM (SELECT mentions.paper, coalesce(id, 'W' || openalex) AS id FROM mentions LEFT JOIN held USING (openalex))
    WHERE paper IN (SELECT paper FROM records JOIN members USING (record) WHERE refs IS NOT NULL) GROUP BY paper`);
  const openAlex = new Map(numbered.map(({ paper, ids }) => [paper, ids.split(" ")]));
  return [...groupBy(texts, ({ paper }) => paper)].map(([paper, rows]) => ({
    paper,
    texts: rows.map(({ refs }) => JSON.parse(refs)),
    openAlex: openAlex.get(paper) ?? [],
  }));
}

/** Stores the counts that `seed` reports as `references`. */
function storeMatching(
  sql: Sql,
  total: number,
  papers: readonly MatchedPaper[],
  paperIds: ReadonlySet<string>,
): Promise<void> {
  const firstCiters = new Map<MatchedWork, number>();
  const shared = new Set<MatchedWork>();
  for (const { paper, fromText } of papers) {
    for (const list of fromText) {
      for (const work of list) {
        const first = firstCiters.get(work);
        if (first === undefined) firstCiters.set(work, paper);
        else if (first !== paper) shared.add(work);
      }
    }
  }
  const count = (holds: (work: MatchedWork) => boolean): number =>
    sumBy(papers, ({ fromText }) => sumBy(fromText, (list) => list.filter(holds).length));
  const identified = count(() => true);
  const matched = count((work) => work.known || shared.has(work));
  const inLibrary = count(({ id, known }) => known && paperIds.has(id));
  return sql.append("reference_matching", (row) =>
    row(total, matched, inLibrary, identified - matched, total - identified),
  );
}

async function stageCited(sql: Sql, papers: readonly MatchedPaper[]): Promise<void> {
  const keys = new Map<MatchedWork, number>();
  await sql.append("text_citations", (row) => {
    for (const { paper, cited } of papers) {
      for (const work of cited) {
        if (!keys.has(work)) keys.set(work, keys.size);
        row(paper, keys.get(work));
      }
    }
  });
  await sql.append("text_works", (row) => {
    for (const [{ id, description }, key] of keys) {
      const { doi, year, title } = description;
      row(key, id, doi, formatFirstAuthor(description), year, title, formatVenue(description));
    }
  });
}

/** Fills `text_citations` and `text_works` with all that is cited by the papers whose references are text. */
export async function matchTextReferences(sql: Sql): Promise<void> {
  const [lists, { works, paperIds }] = [await readReferenceLists(sql), await readKnownWorks(sql)];
  const byId = new Map(
    works.map((work): [string, MatchedWork] => [work.id, { id: work.id, known: true, description: work }]),
  );
  const bySpelling = matchReferences(
    lists.map(({ texts, openAlex }) => ({ texts, known: openAlex.filter((id) => byId.has(id)) })),
    works,
  );
  const findWork = (id: string): MatchedWork => {
    if (!byId.has(id)) byId.set(id, { id, known: false, description: {} });
    return byId.get(id) as MatchedWork;
  };
  let total = 0;
  const papers = lists.map(({ paper, texts, openAlex }): MatchedPaper => {
    const fromText = texts.map((list) => list.map((raw) => bySpelling.get(raw)).filter((work) => work !== undefined));
    for (const list of texts) total += list.length;
    return { paper, fromText, cited: combineReferenceLists(openAlex.map(findWork), fromText) };
  });
  await stageCited(sql, papers);
  await storeMatching(sql, total, papers, paperIds);
}
