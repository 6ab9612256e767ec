import { formatCount } from "../../domain/common/text.js";
import { STATES } from "../../domain/records/cycle.js";
import { STAGES, STATUSES, WITHDRAWN } from "../../domain/records/decision.js";
import { CHOICES } from "../../domain/screening/votes.js";
import type { Integrity, Violation } from "../../service/workspace/ports.js";
import { ENTERED_TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { ARRIVALS } from "../papers/refresh.js";
import { selectCurrentDecisions } from "../screening/current-decisions.js";

/** A rule that the schema does not enforce. Each of `offenders` is a query for rows that break it. */
type Invariant = { check: string; rule: string; offenders: string[] };

const toSqlList = (values: readonly string[]): string => `(${values.map((value) => `'${value}'`).join()})`;
const selectRepeated = (table: string, columns: string): string =>
  `SELECT 1 FROM ${table} GROUP BY ${columns} HAVING count(*) > 1`;
const selectDangling = (table: string, column: string, target: string, key = column): string =>
  `SELECT 1 FROM ${table} WHERE ${column} IS NOT NULL AND ${column} NOT IN (SELECT ${key} FROM ${target} WHERE ${key} IS NOT NULL)`;

const INVARIANTS: readonly Invariant[] = [
  {
    check: "paper_ids",
    rule: "Every paper has an id and a key of its own",
    offenders: [
      "SELECT 1 FROM papers WHERE trim(id) = ''",
      selectRepeated("papers", "id"),
      selectRepeated("papers", "paper"),
    ],
  },
  {
    check: "record_content",
    rule: "Every record is stored once and matches its digest",
    offenders: [
      selectRepeated("records", "record"),
      selectRepeated("(FROM records ANTI JOIN former_records USING (record))", "digest"),
      selectDangling("former_records", "record", "records"),
      "SELECT 1 FROM records WHERE digest <> sha256(concat(body, chr(10), abstract, chr(10), cites, chr(10), refs))[:32]",
    ],
  },
  {
    check: "membership",
    rule: "Every record is in exactly one paper, and every paper has a record",
    offenders: [
      selectRepeated("members", "record"),
      selectDangling("records", "record", "members"),
      selectDangling("members", "record", "records"),
      selectDangling("members", "paper", "papers"),
      selectDangling("papers", "paper", "members"),
    ],
  },
  {
    check: "paper_details",
    rule: "Authors, institutions, keywords and terms belong to a paper",
    offenders: [
      ...["authorships", "affiliations", "keywords", "paper_terms"].map((table) =>
        selectDangling(table, "paper", "papers"),
      ),
      selectDangling("papers", "paper", "paper_terms"),
      `SELECT 1 FROM papers LEFT JOIN (SELECT paper, count(*) AS listed FROM authorships GROUP BY paper) USING (paper)
       WHERE json_array_length(try_cast(authors AS JSON)) IS DISTINCT FROM coalesce(listed, 0)`,
    ],
  },
  {
    check: "works",
    rule: "Every paper and cited work is one work",
    offenders: [
      selectRepeated("works", "work"),
      selectRepeated("works", "id"),
      selectDangling("papers", "paper", "works"),
      selectDangling("works", "paper", "papers"),
    ],
  },
  {
    check: "citations",
    rule: "Every citation joins a paper to a work, once, and none is missing",
    offenders: [
      selectRepeated("citations", "paper, work"),
      selectDangling("citations", "paper", "papers"),
      selectDangling("citations", "work", "works"),
      `SELECT 1 FROM papers LEFT JOIN (SELECT paper, count(*) AS cited FROM citations GROUP BY paper) USING (paper)
       WHERE references_count IS DISTINCT FROM cited`,
    ],
  },
  {
    check: "decisions",
    rule: "Every decision, vote and note is on a record, and decisions have a known status and stage",
    offenders: [
      ...ENTERED_TABLES.map((table) => selectDangling(table, "record", "records")),
      selectDangling("kept_decisions", "decision", "decisions"),
      `SELECT 1 FROM decisions WHERE status NOT IN ${toSqlList(STATUSES)} OR stage NOT IN ${toSqlList(STAGES)}`,
    ],
  },
  {
    check: "votes",
    rule: "Every vote has a known choice and stage, and a number that no decision has",
    offenders: [
      `SELECT 1 FROM votes WHERE choice NOT IN ${toSqlList([...CHOICES, WITHDRAWN])} OR stage NOT IN ${toSqlList(STAGES)}`,
      "SELECT 1 FROM votes WHERE vote IN (SELECT decision FROM decisions)",
      selectRepeated("votes", "vote, record"),
    ],
  },
  {
    check: "protocols",
    rule: "Every version of the protocol is stored once, as JSON",
    offenders: [selectRepeated("protocols", "version"), "SELECT 1 FROM protocols WHERE NOT json_valid(body)"],
  },
  {
    check: "status",
    rule: "A paper's status is its latest decision, or the one that a merge kept",
    offenders: [
      `SELECT 1 FROM papers LEFT JOIN (${selectCurrentDecisions()}) latest USING (paper)
       WHERE curation_status <> coalesce(status, 'candidate') OR papers.revision <> coalesce(latest.revision, 0)
         OR papers.stage IS DISTINCT FROM latest.stage OR papers.decision IS DISTINCT FROM latest.decision`,
    ],
  },
  {
    check: "proposals",
    rule: "Every proposal decides each of its papers once, and is approved or denied once at most",
    offenders: [
      selectRepeated("proposals", "proposal"),
      selectRepeated("proposed_decisions", "proposal, id, voter"),
      selectRepeated("claims", "proposal"),
      ...["proposed_decisions", "claims"].map((table) => selectDangling(table, "proposal", "proposals")),
      `SELECT 1 FROM proposed_decisions WHERE status NOT IN ${toSqlList([...STATUSES, "maybe"])} OR stage NOT IN ${toSqlList(STAGES)}`,
    ],
  },
  {
    check: "provenance",
    rule: "Every paper came from a stored search, and every search hit names a stored record",
    offenders: [
      selectRepeated("searches", "search"),
      ...["sightings", "discoveries"].flatMap((table) => [
        selectDangling(table, "search", "searches"),
        selectDangling(table, "record", "records"),
      ]),
      selectDangling("discoveries", "origin", "records", "record"),
      `SELECT 1 FROM papers LEFT JOIN (${ARRIVALS}) arrival USING (paper) WHERE papers.is_seed IS DISTINCT FROM arrival.is_seed`,
    ],
  },
  {
    check: "identity",
    rule: "Former ids, suspected duplicates and merges and splits name stored records",
    offenders: [
      selectDangling("former_ids", "record", "records"),
      ...["suspects", "verdicts"].flatMap((table) =>
        ["a", "b"].map((side) => selectDangling(table, side, "records", "record")),
      ),
    ],
  },
  {
    check: "cycle",
    rule: "There is one known state, which is the last that the log records",
    offenders: [
      "SELECT 1 FROM cycle HAVING count(*) <> 1",
      `SELECT 1 FROM cycle WHERE state NOT IN ${toSqlList(STATES)} OR round < 0`,
      "SELECT 1 FROM (FROM cycle EXCEPT (SELECT state, round FROM runs ORDER BY run DESC LIMIT 1))",
    ],
  },
];

export const createIntegrityChecks = (sql: Sql): Integrity => ({
  async findViolations() {
    const violations: Violation[] = [];
    for (const { check, rule, offenders } of INVARIANTS) {
      const count = await sql.value(
        `SELECT ${offenders.map((query) => `(SELECT count(*) FROM (${query}))`).join(" + ")}`,
      );
      if (count > 0) violations.push({ check, count, message: `${rule}: broken by ${formatCount(count, "row")}.` });
    }
    return violations;
  },

  compareWithRebuild: async () => (await import("./compare-rebuild.js")).compareWithRebuild(sql),

  async countIncompletePapers() {
    const [counts] = await sql.rows<{ title: number; year: number; authors: number }>(`
      SELECT count(*) - count(title) AS title, count(*) - count(year) AS year, count(*) FILTER (authors = '[]') AS authors FROM papers`);
    return counts;
  },
});
