// Writes what a paper has several of, one row each: authors, institutions, keywords, and the terms for ranking.
import { listInstitutionKeys } from "../../domain/authors/institutions.js";
import { nameKey, shortName } from "../../domain/authors/names.js";
import { distinctBy } from "../../domain/common/collections.js";
import { keywordKey } from "../../domain/common/text.js";
import { hashRecordText } from "../../domain/keywords/terms.js";
import { getKeywords, type SourceRecord } from "../../domain/records/record.js";
import type { Cell, Sql } from "../database/sql.js";

/** For each table, the rows of one paper, without the paper's key that comes first. */
export const DETAILS: Record<string, (record: SourceRecord, row: (...cells: Cell[]) => void) => void> = {
  paper_terms(record, row) {
    const { words, pairs } = hashRecordText(record);
    row(new Uint8Array(words.buffer), new Uint8Array(pairs.buffer));
  },

  authorships({ authors }, row) {
    for (const [at, author] of authors.entries()) {
      const key = nameKey(author);
      row(at + 1, author.name, key, author.id, author.orcid, shortName(author, key));
    }
  },

  affiliations(record, row) {
    const keys = listInstitutionKeys(record);
    for (const [at, { name, id, country, ror }] of record.institutions.entries())
      row(at + 1, name, keys[at], id, country, ror);
  },

  keywords(record, row) {
    let position = 0;
    for (const isIndexTerm of [false, true]) {
      const names = isIndexTerm ? record.indexTerms : record.keywords;
      const keywords = distinctBy(
        names.map((name) => [name, keywordKey(name)]),
        ([, key]) => key,
      );
      for (const [name, key] of keywords)
        if (key) row(++position, name, key, isIndexTerm, names === getKeywords(record));
    }
  },
};

export const DETAIL_TABLES = Object.keys(DETAILS);

export async function appendDetails(sql: Sql, papers: readonly { key: number; record: SourceRecord }[]): Promise<void> {
  for (const [table, listRows] of Object.entries(DETAILS)) {
    await sql.append(table, (row) => {
      for (const { key, record } of papers) listRows(record, (...cells) => row(key, ...cells));
    });
  }
}
