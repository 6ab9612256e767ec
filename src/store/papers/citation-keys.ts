import { memoize } from "../../domain/common/collections.js";
import { buildCitationKey, buildCitationKeys, getKeySuffix } from "../../domain/references/citation-key.js";
import type { PaperReader } from "../../service/papers/ports.js";
import type { Sql } from "../database/sql.js";
import { IN_SCOPE } from "./scopes.js";

/** A key is made longer if another exported paper has the same one, so the papers that could are read too. */
export async function readCitationKeys(
  sql: Sql,
  reader: PaperReader,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const papers = await sql.rows<{ key: number; id: string }>(
    `SELECT paper AS key, id FROM papers
     WHERE split_part(id, ':', 2)[:4] IN (SELECT unnest($1::VARCHAR[])) AND (${IN_SCOPE.all} OR id IN (SELECT unnest($2::VARCHAR[])))`,
    ids.map((id) => getKeySuffix(id)),
    ids,
  );
  const records = await reader.mergedRecords(papers.map(({ key }) => key));
  const keys = buildCitationKeys(papers.map(({ id }, at) => ({ id, record: records[at] })));
  return new Map(papers.map(({ id }, at) => [id, keys[at]]));
}

/**
 * The papers whose short key could be another's. Equal keys have the same suffix. They also have the same year, unless
 * the first digits of one are not a year: its paper has none, or has a digit or symbol in its first author's name.
 */
const selectPossiblyAlike = (condition: string): string => `
  SELECT paper, id, year, title, author FROM (
    SELECT paper, id, year, title, authors ->> 0 AS author, split_part(id, ':', 2)[:4] AS suffix FROM papers
    WHERE ${condition}
  )
  QUALIFY count(*) OVER (PARTITION BY suffix, year) > 1
    OR bool_or(year IS NULL OR regexp_matches(author, '[^\\pL\\pM\\pP\\pZ]')) OVER (PARTITION BY suffix)`;

type KeyParts = { paper: number; id: string; year: number | null; title: string | null; author: string | null };

/** Among the papers that meet `condition`, the ids of those that share their short key. Few records are read for this. */
export async function findPapersWithLongKeys(sql: Sql, reader: PaperReader, condition: string): Promise<Set<string>> {
  const firstWithKey = new Map<string, KeyParts>();
  const alike = new Set<KeyParts>();
  for (const parts of await sql.rows<KeyParts>(selectPossiblyAlike(condition))) {
    // Only the record says whether the first author is an organisation, so both readings of the name are tried.
    for (const group of [true, undefined] as const) {
      const authors = parts.author === null ? [] : [{ name: parts.author, group }];
      const record = { authors, year: parts.year ?? undefined, title: parts.title ?? undefined };
      const first = memoize(firstWithKey, buildCitationKey({ id: parts.id, record }), () => parts);
      if (first !== parts) alike.add(first).add(parts);
    }
  }
  const records = await reader.mergedRecords([...alike].map(({ paper }) => paper));
  const papers = [...alike].map(({ id }, at) => ({ id, record: records[at] }));
  const keys = buildCitationKeys(papers);
  return new Set(papers.filter((paper, at) => keys[at] !== buildCitationKey(paper)).map(({ id }) => id));
}
