import * as z from "zod";
import { distinct, groupBy } from "../../../domain/common/collections.js";
import { type B2gError, subcodeError } from "../../../domain/common/errors.js";
import { formatCount, formatList } from "../../../domain/common/text.js";
import { WHERE_SOURCE } from "../../../domain/records/decision.js";
import {
  collectByPaper,
  combineProposed,
  isUnanimous,
  type ProposedForPaper,
} from "../../../domain/screening/proposal.js";
import type { ScreeningState } from "../../../domain/screening/stages.js";
import { type Commit, defineChange, WRITES } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { countPapersGiven, recordDecisions, voteCounts } from "../decisions/record-decisions.js";
import { type PaperRequest, planRequests } from "../decisions/requests.js";
import type { Proposal } from "../ports.js";
import { nextCommand, suggestNextCommand } from "../progress/next-step.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";
import {
  type CheckedDecision,
  closeProposalsInput,
  disagreement,
  findDisagreements,
  readPendingProposals,
  readProposedDecisions,
} from "./proposals.js";

const output = z.object({
  proposals: z.array(z.string()),
  accepted_count: z.int(),
  rejected_count: z.int(),
  reset_count: z.int(),
  changed_count: z.int().describe("Papers that this call changed; the others already had that decision"),
  votes: voteCounts,
  conflicts: z.array(disagreement).describe("Papers on which the proposals differ, or that only some decide"),
  next_command: nextCommand,
});

function staleProposalError(proposals: string[], papers: string[]): B2gError {
  const cause = `Since ${formatList(proposals)} was proposed, ${formatCount(papers.length, "paper")} in it changed: ${formatList(papers)}.`;
  return subcodeError(
    "STALE_PROPOSAL",
    `${cause} Nothing was applied. Deny it, read those papers again and propose anew.`,
    {
      fix: ["read", "proposals", "--proposal", proposals[0]],
      data: { stale: papers },
    },
  );
}

/** Throws if one of the decisions that approval would apply is stale. */
function checkNotStale(proposals: readonly Proposal[], applied: readonly CheckedDecision[][]): void {
  const stale = applied.map((decisions) => decisions.filter((decision) => decision.stale));
  if (stale.every((decisions) => decisions.length === 0)) return;
  throw staleProposalError(
    proposals.filter((_, at) => stale[at].length > 0).map(({ id }) => id),
    distinct(stale.flat().map(({ id }) => id)).sort(),
  );
}

const formatSource = (proposals: readonly string[], byWhere: boolean | null): string =>
  `${byWhere ? `${WHERE_SOURCE}:` : ""}proposal:${proposals.join("+")}`;

/** The proposals' votes, by paper and stage. A vote without a name is the approver's. */
function requestVotes(
  proposals: readonly Proposal[],
  proposed: readonly CheckedDecision[][],
  approver: string,
  getState: (paper: number) => ScreeningState,
): PaperRequest[] {
  const cast = proposals.flatMap(({ id, proposed_by }, at) =>
    proposed[at].flatMap(({ key, stage, status, reason, note, voter, by_where, isVote }) => {
      if (!isVote || key === null || status === "candidate") return [];
      const name = (voter ?? proposed_by ?? approver).trim();
      return { key, stage, vote: { voter: name, choice: status, reason, note, source: formatSource([id], by_where) } };
    }),
  );
  return [...groupBy(cast, ({ key, stage }) => `${key} ${stage}`).values()].map((same) => {
    return { paper: getState(same[0].key), stage: same[0].stage, votes: same.map(({ vote }) => vote) };
  });
}

/** What the proposals agree on apart from votes, in the first proposal's order. */
function requestDecisions(
  proposals: readonly string[],
  agreed: readonly ProposedForPaper<CheckedDecision>[],
  approver: string,
  getState: (paper: number) => ScreeningState,
): PaperRequest[] {
  return agreed.flatMap(({ decisions }): PaperRequest[] => {
    const { key, id, revision, status, stage, reason, note, changes, is_final } = combineProposed(
      decisions.filter((one) => one !== undefined),
    );
    if (key === null || status === "maybe") return [];
    const [paper, input] = [getState(key), { status, stage, reason, note }];
    const source = formatSource(
      proposals,
      decisions.every((one) => one?.by_where),
    );
    if (is_final) return [{ paper, stage, ruling: input, actor: approver, source }];
    return [{ paper, stage, decision: { key, id, revision, ...input, changes, source } }];
  });
}

/** The papers on which the proposals differ. A vote counts by itself, so a proposal that lacks it does not differ. */
const listDisputed = (proposed: readonly CheckedDecision[][]): ProposedForPaper<CheckedDecision>[] =>
  collectByPaper(proposed).filter(({ id, decisions }) => {
    const given = decisions.filter((one) => one !== undefined);
    return !isUnanimous({ id, decisions: given.every(({ isVote }) => isVote) ? given : decisions });
  });

/**
 * Casts the proposals' votes, and applies the other decisions on which all agree. Without `commit`, it is a preview.
 */
function approve(
  { proposal, by }: z.output<typeof closeProposalsInput>,
  context: Context,
  commit?: Commit,
): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const proposals = await readPendingProposals(library, proposal);
    const ids = proposals.map(({ id }) => id);
    const proposed = await readProposedDecisions(library, proposals);
    const positions = new Map(proposed[0].map(({ id }, at) => [id, at]));
    const agreed = collectByPaper(proposed.map((decisions) => decisions.filter(({ isVote }) => !isVote)))
      .filter(isUnanimous)
      .sort((a, b) => (positions.get(a.id) ?? 0) - (positions.get(b.id) ?? 0));
    // Papers on which the proposals disagree are not applied, so a later decision on one of them does not block
    // approval.
    const agreedIds = new Set(agreed.map(({ id }) => id));
    checkNotStale(
      proposals,
      proposed.map((decisions) => decisions.filter(({ id, isVote }) => isVote || agreedIds.has(id))),
    );

    const getState = await library.screening.states(proposed.flat().flatMap(({ key }) => key ?? []));
    const requests = [
      ...requestVotes(proposals, proposed, by, getState),
      ...requestDecisions(ids, agreed, by, getState),
    ];
    const planned = await planRequests(library, await readProtocolOrDefault(library), requests);
    const proposers = distinct(proposals.flatMap(({ proposed_by }) => proposed_by ?? []));
    const attribution = { actor: by, source: formatSource(ids, false), proposer: proposers.join(", ") || null };
    await commit?.library.screening.closeProposals(ids, "approved", by, commit.runInfo);
    return {
      proposals: ids,
      accepted_count: countPapersGiven("accepted", planned),
      rejected_count: countPapersGiven("rejected", planned),
      reset_count: countPapersGiven("candidate", planned),
      ...(await recordDecisions(planned, attribution, commit)),
      conflicts: await findDisagreements(library, proposals, listDisputed(proposed)),
      next_command: commit && context.commandLine(...(await suggestNextCommand(library, planned))),
    };
  });
}

export default defineChange({
  name: "curate approve",
  summary: "Apply a proposal, or what several agree on",
  details:
    "A proposal is approved or denied once. It is refused as STALE_PROPOSAL if one of its papers was decided after " +
    "it was made. Of several proposals, the papers on which they differ are listed and left as they are. " +
    "Where the protocol has several screeners, approval casts every proposer's votes, also those that differ.",
  examples: [
    "b2g curate approve --proposal p4-1c9e07 --by ana",
    "b2g curate approve --proposal p4-1c9e07 p5-b2d410 --by ana",
  ],
  input: closeProposalsInput,
  output,
  effects: WRITES,
  preview: approve,
  execute: approve,
});
