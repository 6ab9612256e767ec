import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { type B2gError, subcodeError } from "../../domain/common/errors.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import { collectVotes, combineVotes, isUnanimous } from "../../domain/screening/proposal.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { nextCommand, suggestNextCommand } from "./next-step.js";
import {
  closeProposalsInput,
  disagreement,
  findDisagreements,
  readPendingProposals,
  readProposedDecisions,
} from "./proposals.js";
import { recordDecisions } from "./record-decisions.js";

const output = z.object({
  proposals: z.array(z.string()),
  accepted_count: z.int(),
  rejected_count: z.int(),
  reset_count: z.int(),
  changed_count: z.int().describe("Papers that this call changed; the others already had that decision"),
  conflicts: z.array(disagreement).describe("Papers on which the proposals differ, or that only some decide"),
  next_command: nextCommand,
});

function staleProposal(proposals: string[], papers: string[]): B2gError {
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

/** Applies the decisions on which all the named proposals agree. Without `commit`, it is a preview. */
function approve(
  { proposal, by }: z.output<typeof closeProposalsInput>,
  context: Context,
  commit?: Commit,
): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const proposals = await readPendingProposals(library, proposal);
    const ids = proposals.map(({ id }) => id);
    const papers = collectVotes(await readProposedDecisions(library, proposals));
    // Papers on which the proposals disagree are not applied, so a later decision on one of them does not block
    // approval.
    const agreed = papers.filter(isUnanimous);
    const stale = agreed.filter(({ votes }) => votes.some((vote) => vote?.stale));
    if (stale.length > 0) {
      const outdated = ids.filter((_, at) => stale.some(({ votes }) => votes[at]?.stale));
      throw staleProposal(
        outdated,
        stale.map(({ id }) => id),
      );
    }

    const decisions = agreed.flatMap(({ votes }) => {
      const { key, ...decision } = combineVotes(votes.filter((vote) => vote !== undefined));
      return key === null ? [] : { key, ...decision };
    });
    const proposers = distinct(proposals.flatMap(({ proposed_by }) => proposed_by ?? []));
    const attribution = { actor: by, source: `proposal:${ids.join("+")}`, proposer: proposers.join(", ") || null };
    await commit?.library.screening.closeProposals(ids, "approved", by, commit.runInfo);
    const count = (status: string): number => decisions.filter((decision) => decision.status === status).length;
    return {
      proposals: ids,
      accepted_count: count("accepted"),
      rejected_count: count("rejected"),
      reset_count: count("candidate"),
      changed_count: await recordDecisions(decisions, attribution, commit),
      conflicts: await findDisagreements(
        library,
        proposals,
        papers.filter((paper) => !isUnanimous(paper)),
      ),
      next_command: commit && context.commandLine(...(await suggestNextCommand(library, decisions))),
    };
  });
}

export default defineChange({
  name: "curate approve",
  summary: "Apply a proposal, or what several agree on",
  details:
    "A proposal is approved or denied once. It is refused as STALE_PROPOSAL if one of its papers was decided after " +
    "it was made. Of several proposals, the papers on which they differ are listed and left as they are.",
  examples: [
    "b2g curate approve --proposal p4-1c9e07 --by ana",
    "b2g curate approve --proposal p4-1c9e07 p5-b2d410 --by ana",
  ],
  input: closeProposalsInput,
  output,
  effects: WRITES,
  preview: approve,
  execute: (input, context, commit) => approve(input, context, commit),
});
