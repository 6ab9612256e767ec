import type { Doi } from "../../domain/records/identifiers.js";
import type { KnownWork } from "../../domain/references/match.js";
import { describeAuthors } from "../../domain/references/reference.js";
import type { Sql } from "../database/sql.js";

type Field = "pmid" | "lens" | "title" | "venue" | "volume" | "issue" | "page";
type Row = Record<Field, string | null> & {
  id: string;
  paper: number | null;
  doi: Doi | null;
  dois: Doi[] | null;
  year: number | null;
  authors: string | null;
};

const BODY = `'{"doi":"VARCHAR","pmid":"VARCHAR","lens":"VARCHAR","title":"VARCHAR","year":"INTEGER","venue":"VARCHAR",
  "volume":"VARCHAR","issue":"VARCHAR","firstPage":"VARCHAR","authors":[{"name":"VARCHAR"}]}'`;

// Among a paper's records, the digest picks one whatever the order of import.
const KNOWN = `
  SELECT id, paper, doi, dois, pmid, lens, title, year, venue, volume, issue, page, authors
  FROM papers JOIN (
    SELECT paper, list(DISTINCT f.doi) FILTER (f.doi IS NOT NULL) AS dois, min(f.lens) AS lens,
      arg_min(f.volume, digest) AS volume, arg_min(f.issue, digest) AS issue, arg_min(f.firstPage, digest) AS page
    FROM (SELECT record, digest, from_json(body, ${BODY}) AS f FROM records) JOIN members USING (record) GROUP BY paper
  ) USING (paper)
  UNION ALL
  SELECT 'W' || openalex, NULL, f.doi, NULL, f.pmid, NULL, f.title, f.year, f.venue, f.volume, f.issue, f.firstPage,
    to_json([author.name FOR author IN f.authors])::VARCHAR
  FROM (SELECT openalex, from_json(body, ${BODY}) AS f FROM descriptions)
  ANTI JOIN held USING (openalex) ANTI JOIN merged_works ON former = openalex`;

/** The works that text can be matched to, and which of them are papers. It needs the table `held`. */
export async function readKnownWorks(sql: Sql): Promise<{ works: KnownWork[]; paperIds: Set<string> }> {
  const rows = await sql.rows<Row>(KNOWN);
  const works = rows.map((row): KnownWork => {
    const names: string[] = JSON.parse(row.authors ?? "[]");
    const { author, initials, coauthors } = describeAuthors(names);
    return {
      id: row.id,
      doi: row.doi ?? undefined,
      otherDois: row.dois && row.dois.length > 1 ? row.dois : undefined,
      pmid: (row.pmid ?? undefined) as KnownWork["pmid"],
      lens: row.lens ?? undefined,
      author,
      initials,
      coauthors,
      year: row.year ?? undefined,
      title: row.title ?? undefined,
      venue: row.venue ?? undefined,
      volume: row.volume ?? undefined,
      issue: row.issue ?? undefined,
      page: row.page ?? undefined,
    };
  });
  return { works, paperIds: new Set(rows.filter(({ paper }) => paper !== null).map(({ id }) => id)) };
}
