import { compareText } from "../../domain/common/text.js";
import type { PaperRecord } from "../../domain/duplicates/split.js";
import type { Status } from "../../domain/records/decision.js";
import type { DuplicateWriter, FoundRecord, MergeOrSplit, RegroupedPaper } from "../../service/duplicates/ports.js";
import { among, type Sql } from "../database/sql.js";
import { composePapers } from "../papers/compose.js";
import { parseRecord, type RecordText } from "../papers/records.js";
import { linkReferences } from "../references/link.js";
import { selectCurrentDecisions } from "../screening/current-decisions.js";
import { listFormerPapers, type Regrouping, regroupAsAsked } from "./regroup.js";
import { findKeptDecision, storeRegrouping } from "./store-regrouping.js";

/** Where each paper was found. A record that `--resolve` fetched completes a paper, and is not another hit. */
const HITS = `(
  SELECT paper, record, name AS source, position AS index
  FROM sightings JOIN searches USING (search) JOIN members USING (record) WHERE kind <> 'resolve')`;

/** Turns a table of pairs of records into pairs of different papers, with any further columns. */
const selectPaperPairs = (pairs: string, columns = ""): string => `
  SELECT if(x.id < y.id, x.paper, y.paper) AS a, if(x.id < y.id, y.paper, x.paper) AS b ${columns}
  FROM ${pairs} pair
  JOIN (SELECT record, paper, id FROM members JOIN papers USING (paper)) x ON x.record = pair.a
  JOIN (SELECT record, paper, id FROM members JOIN papers USING (paper)) y ON y.record = pair.b
  WHERE x.paper <> y.paper ORDER BY least(x.id, y.id), greatest(x.id, y.id)`;

/** The papers that the parts of a merge or split become, worked out before anything is stored. */
async function describeParts(sql: Sql, { groups }: Regrouping, { parts }: MergeOrSplit): Promise<RegroupedPaper[]> {
  const asked = new Set(parts.flat());
  const papers = composePapers(groups).filter(({ members }) => asked.has(members[0].key));
  await sql.stage("parts", "record INTEGER, paper INTEGER", (row) => {
    for (const { key, members } of papers) for (const member of members) row(member.key, key);
  });
  const decisions = await sql.rows<{ paper: number; status: Status }>(selectCurrentDecisions("parts"));
  return papers
    .map(({ key, id, record: { title = null, year = null }, members }) => {
      const decision = findKeptDecision(members) ?? decisions.find(({ paper }) => paper === key);
      return { key, id, title, year, curation_status: decision?.status ?? "candidate" };
    })
    .sort((a, b) => compareText(a.id, b.id));
}

export const createDuplicateStore = (sql: Sql): DuplicateWriter => ({
  merged: () =>
    sql.column(`
      SELECT paper FROM ${HITS} JOIN papers USING (paper)
      GROUP BY paper, id HAVING count(*) > 1 ORDER BY min(record) = max(record), id`),

  foundRecords: (papers) =>
    sql.rows<FoundRecord>(`
      SELECT paper, source, index, body ->> 'title' AS title, (body ->> 'year')::INTEGER AS year, body ->> 'venue' AS venue, doi
      FROM ${HITS} JOIN records USING (record) WHERE ${among("paper", papers)} ORDER BY source, index, digest`),

  suspected: () => sql.rows(selectPaperPairs("suspects", ", reason")),

  keptApart: () => sql.rows(selectPaperPairs("(FROM verdicts WHERE NOT same AND reason IS NULL)")),

  async members(papers) {
    const rows = await sql.rows<RecordText & Omit<PaperRecord, "record"> & { key: number; paper: number }>(`
      SELECT record AS key, paper, digest, body, abstract, cites, refs,
        CASE WHEN record IN (SELECT record FROM ${HITS}) THEN 'found'
          WHEN record IN (SELECT record FROM sightings) THEN 'resolved' ELSE 'update' END AS arrival,
        (SELECT coalesce(list([run, merged_from.paper] ORDER BY run DESC), []) FROM merged_from WHERE merged_from.record = records.record) AS mergedFrom
      FROM records JOIN members USING (record) WHERE ${among("paper", papers)} ORDER BY digest`);
    return rows.map(({ body, abstract, cites, refs, ...member }) => ({
      ...member,
      record: parseRecord({ body, abstract, cites, refs }),
    }));
  },

  preview: async (change) => describeParts(sql, await regroupAsAsked(sql, change.parts, change.overrides), change),

  async apply(change, runInfo) {
    const regrouping = await regroupAsAsked(sql, change.parts, change.overrides);
    const papers = await describeParts(sql, regrouping, change);
    await sql.append("merged_from", (row) => {
      for (const group of regrouping.groups.filter((members) => listFormerPapers(members).length > 1))
        for (const { key, was } of group) row(key, was?.paper, runInfo.run);
    });
    await linkReferences(sql, await storeRegrouping(sql, regrouping, runInfo));
    return papers;
  },
});
