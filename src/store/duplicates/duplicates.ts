import { compareText } from "../../domain/common/text.js";
import { mergeRecords } from "../../domain/duplicates/merge.js";
import { paperIds } from "../../domain/duplicates/paper-id.js";
import type { Status } from "../../domain/records/decision.js";
import type { DuplicateWriter, FoundRecord, RegroupedPaper } from "../../service/duplicates/ports.js";
import { among, type Sql } from "../database/sql.js";
import { writePapers } from "../papers/paper-rows.js";
import { type RecordText, recordFrom } from "../papers/records.js";
import { relink } from "../references/link.js";
import { type Regrouping, regroup } from "./regroup.js";

/** What a look-up fetched only fills a paper in: it is not a second finding of it. */
const FINDINGS = `(
  SELECT paper, record, name AS source, position AS index
  FROM sightings JOIN searches USING (search) JOIN members USING (record) WHERE kind <> 'resolve')`;

/** Pairs of records as pairs of different papers, with any further columns. */
const paperPairs = (pairs: string, columns = ""): string => `
  SELECT if(x.id < y.id, x.paper, y.paper) AS a, if(x.id < y.id, y.paper, x.paper) AS b ${columns}
  FROM ${pairs} pair
  JOIN (SELECT record, paper, id FROM members JOIN papers USING (paper)) x ON x.record = pair.a
  JOIN (SELECT record, paper, id FROM members JOIN papers USING (paper)) y ON y.record = pair.b
  WHERE x.paper <> y.paper ORDER BY least(x.id, y.id), greatest(x.id, y.id)`;

async function papersOf(sql: Sql, { groups }: Regrouping, records: readonly number[]): Promise<RegroupedPaper[]> {
  const merged = groups.map((members) => mergeRecords(members.map(({ record }) => record)));
  const ids = paperIds(merged);
  const wanted = new Set(records);
  const decisions = await sql.rows<{ record: number; status: Status }>(
    "SELECT record, status FROM decisions SEMI JOIN touched USING (record) ORDER BY decision DESC",
  );
  return groups
    .flatMap((members, at) => {
      if (!members.some(({ key }) => wanted.has(key))) return [];
      const latest = decisions.find(({ record }) => members.some(({ key }) => key === record));
      const { title = null, year = null } = merged[at];
      return { id: ids[at], title, year, curation_status: latest?.status ?? "candidate" };
    })
    .sort((a, b) => compareText(a.id, b.id));
}

export const createDuplicateStore = (sql: Sql): DuplicateWriter => ({
  merged: () =>
    sql.column(`
      SELECT paper FROM ${FINDINGS} JOIN papers USING (paper)
      GROUP BY paper, id HAVING count(*) > 1 ORDER BY min(record) = max(record), id`),

  copies: (papers) =>
    sql.rows<FoundRecord>(`
      SELECT paper, source, index, body ->> 'title' AS title, (body ->> 'year')::INTEGER AS year, body ->> 'venue' AS venue, doi
      FROM ${FINDINGS} JOIN records USING (record) WHERE ${among("paper", papers)} ORDER BY source, index, digest`),

  suspected: () => sql.rows(paperPairs("suspects", ", reason")),

  keptApart: () => sql.rows(paperPairs("(FROM verdicts WHERE NOT same)")),

  async members(papers) {
    const rows = await sql.rows<RecordText & { key: number; paper: number; digest: string; supplementary: boolean }>(`
      SELECT record AS key, paper, digest, body, abstract, cites, refs, record NOT IN (SELECT record FROM ${FINDINGS}) AS supplementary
      FROM records JOIN members USING (record) WHERE ${among("paper", papers)} ORDER BY digest`);
    return rows.map(({ body, abstract, cites, refs, ...member }) => ({
      ...member,
      record: recordFrom({ body, abstract, cites, refs }),
    }));
  },

  preview: async (records, verdicts) => papersOf(sql, await regroup(sql, [], records, verdicts), records),

  async addOverrides(records, verdicts, { run, round }) {
    const number = await sql.value("SELECT coalesce(max(verdict), 0) + 1 FROM verdicts");
    await sql.append("verdicts", (row) => {
      for (const { same, a, b } of verdicts) row(number, same, a, b, run);
    });
    const regrouping = await regroup(sql, [], records);
    const papers = await papersOf(sql, regrouping, records);
    if (await writePapers(sql, regrouping, round)) await relink(sql);
    return papers;
  },
});
