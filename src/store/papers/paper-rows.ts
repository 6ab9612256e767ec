import { nameKey } from "../../domain/authors/names.js";
import { distinct, distinctBy } from "../../domain/common/collections.js";
import { sha256 } from "../../domain/common/hash.js";
import { fold, keywordKey } from "../../domain/common/text.js";
import { mergeRecords } from "../../domain/duplicates/merge.js";
import { paperIds } from "../../domain/duplicates/paper-id.js";
import { termsOf } from "../../domain/keywords/terms.js";
import { keywordsOf, type SourceRecord } from "../../domain/records/record.js";
import { among, type Sql } from "../database/sql.js";
import { blockNumber, type GroupedRecord, type Regrouping } from "../duplicates/regroup.js";
import { digestOf, recordText } from "./records.js";
import { refreshArrivals, refreshStatus } from "./refresh.js";

const TABLES_BY_PAPER = ["papers", "paper_terms", "authorships", "affiliations", "keywords", "members"];

type NewPaper = { key: number; id: string; record: SourceRecord; members: GroupedRecord[] };

/** Whether regrouping left this paper just as it was. */
function isUnchanged({ key, id, members }: NewPaper, formerSizes: Map<number, number>): boolean {
  return members.every(({ was }) => was?.paper === key && was.id === id) && formerSizes.get(key) === members.length;
}

function appendPapers(sql: Sql, papers: readonly NewPaper[], round: number): Promise<void> {
  return sql.append("papers", (row) => {
    for (const { key, id, record, members } of papers) {
      const content = members.length === 1 ? members[0].digest : digestOf(recordText(record));
      const digest = BigInt(`0x${sha256(id + content).slice(0, 16)}`);
      const abstract =
        record.abstract === undefined
          ? undefined
          : members.find((member) => member.record.abstract === record.abstract);
      const identity = [key, id, digest, record.doi, record.openalex, record.pmid];
      const description = [record.title, record.year, abstract?.key, record.venue, record.type, record.language];
      const lists = [record.authors.map(({ name }) => name), keywordsOf(record)].map((list) => JSON.stringify(list));
      const facts = [record.citedByCount, record.retracted === true, null];
      // The likeliest standing; the refresh that follows corrects it.
      row(...identity, ...description, ...lists, ...facts, true, round, "candidate", null, 0);
    }
  });
}

async function appendDetails(sql: Sql, papers: readonly NewPaper[]): Promise<void> {
  await sql.append("paper_terms", (row) => {
    for (const { key, record } of papers) {
      const terms = termsOf(record);
      row(key, new Uint8Array(terms.buffer, terms.byteOffset, terms.byteLength));
    }
  });
  await sql.append("authorships", (row) => {
    for (const { key, record } of papers) {
      for (const [at, author] of record.authors.entries())
        row(key, at + 1, author.name, nameKey(author), author.id, author.orcid);
    }
  });
  await sql.append("affiliations", (row) => {
    for (const { key, record } of papers) {
      for (const [at, { name, id, country }] of record.institutions.entries())
        row(key, at + 1, name, fold(name), id, country);
    }
  });
  await sql.append("keywords", (row) => {
    for (const { key, record } of papers) {
      const keywords = distinctBy(
        keywordsOf(record).map((name) => [name, keywordKey(name)]),
        ([, folded]) => folded,
      );
      for (const [at, [name, folded]] of keywords.entries()) if (folded) row(key, at + 1, name, folded);
    }
  });
}

async function appendMembership(sql: Sql, papers: readonly NewPaper[]): Promise<void> {
  await sql.append("members", (row) => {
    for (const { key, members } of papers) for (const member of members) row(member.key, key);
  });
  await sql.append("block_keys", (row) => {
    for (const { members } of papers) {
      for (const { key, keys, was } of members) if (!was) for (const block of keys) row(key, blockNumber(block));
    }
  });
  await sql.append("former_ids", (row) => {
    for (const { id, members } of papers)
      for (const { key, was } of members) if (was && was.id !== id) row(was.id, key);
  });
}

/** Replaces the papers that a regrouping changed, and says whether there were any. If so, `relink` must follow. */
export async function writePapers(sql: Sql, { groups, suspects }: Regrouping, round: number): Promise<boolean> {
  const merged = groups.map((members) => mergeRecords(members.map(({ record }) => record)));
  const ids = paperIds(merged);
  const formerSizes = new Map<number, number>();
  for (const { was } of groups.flat()) if (was) formerSizes.set(was.paper, (formerSizes.get(was.paper) ?? 0) + 1);
  const papers = groups
    .map((members, at): NewPaper => ({ key: members[0].key, id: ids[at], record: merged[at], members }))
    .filter((paper) => !isUnchanged(paper, formerSizes))
    .sort((a, b) => a.key - b.key);

  const replaced = distinct(papers.flatMap(({ members }) => members.flatMap(({ was }) => was?.paper ?? [])));
  for (const table of replaced.length > 0 ? TABLES_BY_PAPER : [])
    await sql.run(`DELETE FROM ${table} WHERE ${among("paper", replaced)}`);
  await appendPapers(sql, papers, round);
  await appendDetails(sql, papers);
  await appendMembership(sql, papers);
  await sql.run("DELETE FROM suspects WHERE a IN (FROM touched)");
  await sql.append("suspects", (row) => {
    for (const { a, b, reason } of suspects) row(a, b, reason);
  });
  await refreshArrivals(sql);
  await refreshStatus(sql);
  return papers.length > 0;
}
