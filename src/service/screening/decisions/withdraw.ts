// `curate reset --own`: takes back one person's vote, and leaves everyone else's.
import { dataError } from "../../../domain/common/errors.js";
import { formatList } from "../../../domain/common/text.js";
import { type Stage, WITHDRAWN } from "../../../domain/records/decision.js";
import { compareStages } from "../../../domain/screening/stages.js";
import { isAgreed, isSameVoter, type Voting } from "../../../domain/screening/votes.js";
import { findNamedPapers } from "../../papers/named-papers.js";
import type { Commit } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import type { NewDecision, NewVote } from "../ports.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";
import type { DecisionReport } from "./decide.js";

const hasVoted = ({ votes }: Voting, name: string): boolean => votes.some(({ voter }) => isSameVoter(voter, name));

/** Whether the paper's decision falls without this person: they made it alone, or it needed their vote. */
function dependsOn(voting: Voting, name: string, needed: number): boolean {
  const { paper, stage, votes, decidedBy, ruledSince } = voting;
  if (decidedBy === "ruling") return needed === 1 && paper.stage === stage && isSameVoter(paper.actor ?? name, name);
  const others = votes.filter(({ voter }) => !isSameVoter(voter, name));
  return decidedBy === "votes" && ruledSince === null && hasVoted(voting, name) && !isAgreed(others, stage, needed);
}

/** Without `commit`, it is a preview. */
export function withdrawVotes(
  { ids, stage, by }: { ids: string[]; stage: Stage; by: string },
  context: Context,
  commit?: Commit,
): Promise<DecisionReport> {
  return context.read(async (library) => {
    const needed = (await readProtocolOrDefault(library)).screeners[stage];
    const keys = (await findNamedPapers(library, ids)).map(({ key }) => key);
    const votings = await library.votes.votings(stage, keys);
    const reopened = votings.filter((voting) => dependsOn(voting, by, needed)).map(({ paper }) => paper);
    const movedOn = reopened.filter((paper) => paper.status !== "candidate" && compareStages(paper.stage, stage) > 0);
    if (movedOn.length > 0) {
      const listed = formatList(movedOn.map(({ id }) => id));
      throw dataError(`A decision at a later stage rests on this vote, for ${listed}. Reset that stage first.`, {
        fix: ["read", "show", "--id", movedOn[0].id],
      });
    }

    const at = commit?.runInfo.at ?? "";
    const common = { stage, reason: null, note: null };
    const withdrawals = votings
      .filter((voting) => hasVoted(voting, by))
      .map(
        ({ paper }): NewVote => ({
          ...common,
          paper: paper.key,
          choice: WITHDRAWN,
          voter: by.trim(),
          source: "command",
          voted_at: at,
        }),
      );
    const resets = reopened.map(
      ({ key }): NewDecision => ({
        ...common,
        paper: key,
        status: "candidate",
        actor: by,
        source: WITHDRAWN,
        proposer: null,
        decided_at: at,
      }),
    );
    await commit?.library.screening.addDecisions([...withdrawals, ...resets], commit.runInfo.run);
    const touched = new Set([...withdrawals, ...resets].map(({ paper }) => paper));
    const untouched = votings.filter(({ paper }) => !touched.has(paper.key)).map(({ paper }) => paper.id);
    if (untouched.length > 0) context.warn(`${by} has no vote to take back at ${stage} on ${formatList(untouched)}.`);
    return { ids: votings.map(({ paper }) => paper.id), changed_count: resets.length };
  });
}
