import { groupBy } from "../../domain/common/collections.js";
import { applyCorrections, listCurrentCorrections } from "../../domain/records/corrections.js";
import type { PaperFilter, PaperPage, PaperReader } from "../../service/papers/ports.js";
import { among, amongTexts, type Parameter, type Sql } from "../database/sql.js";
import { ABSTRACTS, readCorrections } from "./corrections.js";
import type { RecordText } from "./records.js";
import { IN_SCOPE } from "./scopes.js";

const ORDERS: Record<NonNullable<PaperPage["sort"]>, string> = {
  year: "year DESC NULLS LAST, id",
  citations: "cited_by_count DESC NULLS LAST, id",
  title: "ltrim(lower(strip_accents(title)), '\"''“‘[(¿¡') NULLS LAST, id",
};

export const JSON_FIELDS: readonly string[] = ["authors", "keywords"];

const columnOf = (field: string): string => (field === "abstract" ? "abstract_record AS abstract" : field);

/** An abstract is stored once, in its record, and read only for the rows that are returned. */
async function fillAbstracts(sql: Sql, rows: Record<string, unknown>[]): Promise<void> {
  const wanted = amongTexts(
    "record",
    rows.flatMap(({ abstract }) => (abstract as number | null) ?? []),
  );
  const found = await sql.rows<{ record: number; abstract: string }>(
    `SELECT record, abstract FROM ${ABSTRACTS} WHERE ${wanted}`,
  );
  const abstracts = new Map<unknown, string>(found.map(({ record, abstract }) => [record, abstract]));
  for (const row of rows) row.abstract = abstracts.get(row.abstract) ?? null;
}

async function buildCondition(sql: Sql, filter: PaperFilter): Promise<[condition: string, ...parameters: Parameter[]]> {
  const parameters: Parameter[] = [];
  const bind = (value: Parameter): string => `$${parameters.push(value)}`;
  const holds = (text: string, piece: string): string =>
    `contains(lower(strip_accents(${text})), lower(strip_accents(${piece})))`;
  const conditions = ["true"];
  if (filter.keys) conditions.push(amongTexts("paper", filter.keys));
  if (filter.ids)
    conditions.push(`id IN (SELECT unnest(from_json(${bind(JSON.stringify(filter.ids))}, '["VARCHAR"]')))`);
  if (filter.where)
    conditions.push(await (await import("../selection/select.js")).selectionCondition(sql, filter.where));
  if (filter.scope) conditions.push(IN_SCOPE[filter.scope]);
  if (filter.status) conditions.push(`curation_status = ${bind(filter.status)}`);
  if (filter.isSeed !== undefined) conditions.push(`is_seed = ${bind(filter.isSeed)}`);
  if (filter.year !== undefined) conditions.push(`year = ${bind(filter.year)}`);
  if (filter.title !== undefined) conditions.push(holds("title", bind(filter.title)));
  if (filter.text !== undefined) {
    const piece = bind(filter.text);
    const inKeyword = `paper IN (SELECT paper FROM keywords WHERE is_listed AND ${holds("name", piece)})`;
    const inAbstract = `abstract_record IN (SELECT record FROM ${ABSTRACTS} WHERE ${holds("abstract", piece)})`;
    conditions.push(`(${holds("title", piece)} OR ${inAbstract} OR ${inKeyword})`);
  }
  return [conditions.join(" AND "), ...parameters];
}

export const createPaperReader = (sql: Sql): PaperReader => ({
  async count(filter = {}) {
    const [condition, ...parameters] = await buildCondition(sql, filter);
    return sql.value(`SELECT count(*) FROM papers WHERE ${condition}`, ...parameters);
  },

  async keys(filter = {}) {
    const [condition, ...parameters] = await buildCondition(sql, filter);
    return (await sql.integers(`SELECT paper FROM papers WHERE ${condition}`, ...parameters))[0];
  },

  async list(fields, filter = {}, { sort, limit = Infinity, offset = 0 } = {}) {
    const [condition, ...parameters] = await buildCondition(sql, filter);
    const page = `${Number.isFinite(limit) ? `LIMIT ${limit}` : ""} OFFSET ${offset}`;
    const rows = await sql.rows<Record<string, unknown>>(
      `SELECT ${["paper AS key", "id", ...fields.map(columnOf)].join()} FROM papers WHERE ${condition} ORDER BY ${sort ? ORDERS[sort] : "id"} ${page}`,
      ...parameters,
    );
    for (const field of fields)
      if (JSON_FIELDS.includes(field)) for (const row of rows) row[field] = JSON.parse(row[field] as string);
    if (fields.some((field) => field === "abstract")) await fillAbstracts(sql, rows);
    return rows as never;
  },

  locate: async (names) => (await import("./locate.js")).locate(sql, names),

  citationKeys: async (ids) => (await import("./citation-keys.js")).readCitationKeys(sql, createPaperReader(sql), ids),

  async mergedRecords(keys) {
    const members = await sql.rows<{ record: number; paper: number }>(`FROM members WHERE ${among("paper", keys)}`);
    const wanted = amongTexts(
      "record",
      members.map(({ record }) => record),
    );
    const rows = await sql.rows<RecordText & { record: number }>(
      `SELECT record, body, abstract, cites, refs FROM records WHERE ${wanted}`,
    );
    const { parseRecord } = await import("./records.js");
    const paperOf = new Map(members.map(({ record, paper }) => [record, paper]));
    const groups = groupBy(rows, ({ record }) => paperOf.get(record));
    const records = keys.map((key) => (groups.get(key) ?? []).map(parseRecord));
    const corrections = await readCorrections(sql, wanted);
    if (corrections.size === 0 && records.every((group) => group.length === 1)) return records.flat();
    const { mergeRecords } = await import("../../domain/duplicates/merge.js");
    return keys.map((key, at) => {
      const histories = (groups.get(key) ?? []).map(({ record }) => corrections.get(record) ?? []);
      return applyCorrections(mergeRecords(records[at]), listCurrentCorrections(histories));
    });
  },

  async links(key) {
    const cited = await sql.column<number>(`SELECT work FROM citations WHERE ${among("paper", [key])}`);
    const own = await sql.column<number>(`SELECT work FROM works WHERE ${among("paper", [key])}`);
    const citing = await sql.column<number>(`SELECT paper FROM citations WHERE ${among("work", own)}`);
    // Text is slow to read from all over a large table, so ids are read only where there is no number.
    const works = await sql.rows<{ work: number; name: string | null }>(
      `SELECT work, 'W' || openalex AS name FROM works WHERE ${among("work", cited)}`,
    );
    const unnumbered = works.flatMap(({ work, name }) => (name === null ? work : []));
    const ids =
      unnumbered.length === 0
        ? []
        : await sql.column<string>(`SELECT id FROM works WHERE ${among("work", unnumbered)}`);
    return {
      references: [...works.flatMap(({ name }) => name ?? []), ...ids].sort(),
      citers: await sql.column(`SELECT coalesce(source_id, id) FROM papers WHERE ${among("paper", citing)} ORDER BY 1`),
    };
  },

  // The hash is of sums, so it does not depend on the order of imports. Summing by status means that a decision changes
  // the hash without any paper's digest being rewritten.
  async corpusHash(scope) {
    const sums = await sql.rows(`
      SELECT curation_status, is_seed, count(*) AS papers, sum(digest)::VARCHAR AS digests
      FROM papers WHERE ${scope ? IN_SCOPE[scope] : "true"} GROUP BY 1, 2 ORDER BY 1, 2`);
    return (await import("../../domain/common/hash.js")).sha256(JSON.stringify(sums));
  },
});
