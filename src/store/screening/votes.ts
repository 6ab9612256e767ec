import { groupBy } from "../../domain/common/collections.js";
import { compareText } from "../../domain/common/text.js";
import { STAGES, type Stage, type Status, WITHDRAWN } from "../../domain/records/decision.js";
import { DEFAULT_PROTOCOL, type Protocol } from "../../domain/screening/protocol.js";
import { awaits, outcomeAt } from "../../domain/screening/stages.js";
import {
  findConflict,
  findUnpassedStage,
  keepLatestVotes,
  needsVote,
  type StoredVote,
  type Voting,
} from "../../domain/screening/votes.js";
import type { Conflict, VoteReader } from "../../service/screening/ports.js";
import { among, type Sql } from "../database/sql.js";
import { hasState, IS_AUTOMATIC, isVoid } from "./conditions.js";
import { createDecisionStore } from "./decisions.js";
import { listOwnDecisions, readScreeningOrder } from "./progress.js";
import { createProtocolStore } from "./protocols.js";

const readProtocol = async (sql: Sql): Promise<Protocol> =>
  (await createProtocolStore(sql).protocol())?.protocol ?? DEFAULT_PROTOCOL;

const atStage = (stage: Stage | undefined): string => (stage ? `stage = '${stage}'` : "true");

/** The votes that meet a condition on `paper` and the columns of `votes`, oldest first. */
const readVotes = (sql: Sql, condition: string): Promise<StoredVote[]> =>
  sql.rows<StoredVote>(`
    SELECT vote AS number, paper, voter, choice, stage, reason, note, source, voted_at, run, bool_and(is_void) AS isVoid
    FROM (SELECT *, ${isVoid("votes")} AS is_void FROM votes JOIN members USING (record) WHERE ${condition})
    WHERE choice <> '${WITHDRAWN}'
    GROUP BY ALL ORDER BY number, paper`);

/** Reads the votes that count at a stage, and returns a look-up by paper. */
async function readStandingVotes(sql: Sql, stage: Stage, condition: string): Promise<(paper: number) => StoredVote[]> {
  const votes = await readVotes(sql, `${atStage(stage)} AND ${condition}`);
  const byPaper = groupBy(
    votes.filter((vote) => !vote.isVoid),
    ({ paper }) => paper,
  );
  return (paper) => keepLatestVotes(byPaper.get(paper) ?? []);
}

type StageDecision = Pick<Voting, "decidedBy" | "ruledSince"> & { paper: number; status: Status };

async function readVotings(sql: Sql, stage: Stage, papers: readonly number[]): Promise<Voting[]> {
  if (papers.length === 0) return [];
  const getState = await createDecisionStore(sql).states(papers);
  const getVotes = await readStandingVotes(sql, stage, among("paper", papers));
  // A merged paper may have several decisions that give its status. A ruling among them counts, else the latest.
  const decisions = await sql.rows<StageDecision>(`
    SELECT paper, status, CASE WHEN by_votes THEN 'votes' WHEN ${IS_AUTOMATIC} THEN 'automation' ELSE 'ruling' END AS decidedBy,
      (SELECT min(run) FROM protocols WHERE protocols.run > decisions.run) AS ruledSince
    FROM decisions JOIN members USING (record)
    WHERE ${atStage(stage)} AND status <> 'candidate' AND ${among("paper", papers)} AND NOT ${isVoid("decisions")}
    ORDER BY decidedBy = 'ruling' DESC, decision DESC`);
  const byPaper = groupBy(decisions, ({ paper }) => paper);
  return papers.map((key) => {
    const paper = getState(key);
    const { decidedBy = null, ruledSince = null } =
      byPaper.get(key)?.find(({ status }) => status === outcomeAt(paper, stage)) ?? {};
    return { paper, stage, votes: getVotes(key), decidedBy, ruledSince };
  });
}

/** The open conflicts at these stages, by stage and then by id. */
async function readConflicts(sql: Sql, stages: readonly Stage[]): Promise<Conflict[]> {
  // Most papers have only equal votes that match their status, and need not be read.
  const mayConflict = await sql.rows<{ paper: number; stage: Stage }>(`
    SELECT paper, votes.stage FROM votes JOIN members USING (record) JOIN papers USING (paper)
    GROUP BY paper, votes.stage
    HAVING min(choice) <> max(choice) OR min(reason) <> max(reason) OR min(choice) = 'maybe'
      OR bool_or(decision IS NOT NULL AND choice <> curation_status)`);
  if (mayConflict.length === 0) return [];
  const protocol = await readProtocol(sql);
  const conflicts: Conflict[][] = [];
  for (const stage of stages) {
    const papers = mayConflict.filter((row) => row.stage === stage).map(({ paper }) => paper);
    const found = (await readVotings(sql, stage, papers)).flatMap((voting) => {
      const kind = findConflict(voting, protocol);
      return kind ? { ...voting, kind } : [];
    });
    conflicts.push(found.sort((a, b) => compareText(a.paper.id, b.paper.id)));
  }
  return conflicts.flat();
}

/** The keys of the papers that await a stage, with a look-up of their standing votes. */
async function readAwaiting(
  sql: Sql,
  stage: Stage,
  protocol: Protocol,
): Promise<{ keys: number[]; getVotes(paper: number): StoredVote[] }> {
  const isOpen = hasState((paper) => awaits(paper, stage) && !findUnpassedStage(paper, stage, protocol));
  const selection = `SELECT paper FROM papers WHERE ${isOpen}`;
  const [keys] = await sql.integers(`${selection} ORDER BY paper`);
  return { keys: Array.from(keys), getVotes: await readStandingVotes(sql, stage, `paper IN (${selection})`) };
}

export const createVoteReader = (sql: Sql): VoteReader => ({
  list: ({ stage, papers }) => readVotes(sql, `${atStage(stage)} AND ${papers ? among("paper", papers) : "true"}`),

  listVoters: () =>
    sql.column("SELECT voter FROM votes WHERE voter IS NOT NULL GROUP BY voter ORDER BY count(*), voter"),

  votings: (stage, papers) => readVotings(sql, stage, papers),

  conflicts: (stage) => readConflicts(sql, stage ? [stage] : STAGES),

  async awaitingVote(stage, name) {
    const protocol = await readProtocol(sql);
    const { keys, getVotes } = await readAwaiting(sql, stage, protocol);
    return keys.filter((key) => needsVote(getVotes(key), stage, protocol.screeners[stage], name));
  },

  async undecided(stage) {
    const { keys, getVotes } = await readAwaiting(sql, stage, await readProtocol(sql));
    return keys.map((key) => ({ key, votes: getVotes(key) }));
  },

  screeningOrder: () => readScreeningOrder(sql),

  listOwnDecisions: (stage) => listOwnDecisions(sql, stage),
});

/** The SQL condition that `paper` is in conflict at some stage. */
export async function selectConflicts(sql: Sql): Promise<string> {
  const keys = (await readConflicts(sql, STAGES)).map(({ paper }) => paper.key);
  return among("paper", keys);
}

/** The SQL condition that someone's standing vote on `paper` is `maybe`, at a stage where it is undecided. */
export async function selectOpenMaybes(sql: Sql): Promise<string> {
  const keys: number[][] = [];
  for (const stage of STAGES) {
    const papers = await sql.column<number>(`
      SELECT DISTINCT paper FROM votes JOIN members USING (record) JOIN papers USING (paper)
      WHERE choice = 'maybe' AND votes.stage = '${stage}' AND ${hasState((paper) => outcomeAt(paper, stage) === "candidate")}`);
    const getVotes = await readStandingVotes(sql, stage, among("paper", papers));
    keys.push(papers.filter((paper) => getVotes(paper).some(({ choice }) => choice === "maybe")));
  }
  return among("paper", keys.flat());
}
