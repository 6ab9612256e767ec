// Reading and checking proposals, for `curate approve`, `curate deny` and `read proposals`.

import * as z from "zod";
import { distinct, groupBy } from "../../../domain/common/collections.js";
import { dataError } from "../../../domain/common/errors.js";
import { formatList } from "../../../domain/common/text.js";
import { STAGES, STATUSES } from "../../../domain/records/decision.js";
import { isProposedVote, type ProposedDecision, type ProposedForPaper } from "../../../domain/screening/proposal.js";
import { hasSeveralScreeners } from "../../../domain/screening/protocol.js";
import { toVoterKey } from "../../../domain/screening/votes.js";
import { actor, texts } from "../../pipeline/flags.js";
import type { LibraryReader } from "../../ports.js";
import { paperHeading, readHeadings } from "../headings.js";
import type { Proposal } from "../ports.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";

export const closeProposalsInput = z.object({
  proposal: texts("ID", "The proposals, as read proposals lists them"),
  by: actor(),
});

/**
 * A proposed decision with its paper's current id. `key` is null if the proposed id no longer matches exactly one
 * paper. `stale` means that the paper has been decided since or, for a vote, that it has been reset.
 */
export type CheckedDecision = ProposedDecision & { key: number | null; stale: boolean; isVote: boolean };

export const proposedStatus = z.enum([...STATUSES, "maybe"]);

export const disagreement = paperHeading.extend({
  decisions: z.array(
    z.object({
      proposal: z.string(),
      status: proposedStatus.nullable().describe("Null where that proposal leaves the paper out"),
      stage: z.enum(STAGES).nullable(),
      reason: z.string().nullable(),
    }),
  ),
});

/** Picks the proposals that the user named, oldest first. Throws on an unknown id. */
export function pickProposals(all: readonly Proposal[], names: readonly string[]): Proposal[] {
  const ids = distinct(names.map((name) => name.trim().toLowerCase()));
  const unknown = ids.filter((id) => !all.some((proposal) => proposal.id === id));
  if (unknown.length > 0)
    throw dataError(`There is no proposal ${formatList(unknown)}.`, { fix: ["read", "proposals"] });
  return all.filter(({ id }) => ids.includes(id));
}

/**
 * Reads the named proposals, and throws unless all are pending. Call it inside the transaction, so that of two
 * simultaneous approvals only the first succeeds.
 */
export async function readPendingProposals(library: LibraryReader, names: readonly string[]): Promise<Proposal[]> {
  const proposals = pickProposals(await library.screening.proposals(), names);
  const closed = proposals.find(({ status }) => status !== "pending");
  if (!closed) return proposals;
  const { id, status, settled_by, settled_at } = closed;
  throw dataError(
    `Proposal ${id} was already ${status} by ${settled_by} at ${settled_at}. This call changed nothing.`,
    {
      fix: ["read", "proposals"],
    },
  );
}

/** Reads a proposal's decisions and marks those whose paper has changed since it was made. */
export async function checkProposedDecisions(library: LibraryReader, proposal: string): Promise<CheckedDecision[]> {
  const decisions = await library.screening.proposedDecisions(proposal);
  const matches = await library.papers.locate(decisions.map(({ id }) => id));
  const getState = await library.screening.states(matches.flat().map(({ key }) => key));
  const protocol = await readProtocolOrDefault(library);
  const checked = decisions.map((decision, at): CheckedDecision => {
    const isVote = isProposedVote(decision, protocol);
    if (matches[at].length !== 1) return { ...decision, isVote, key: null, stale: true };
    const [{ key, id }] = matches[at];
    const { revision, lastResetAt } = getState(key);
    const isOneOfSeveral = isVote && hasSeveralScreeners(protocol, decision.stage);
    const stale = isOneOfSeveral ? lastResetAt > decision.revision : revision !== decision.revision;
    return { ...decision, isVote, id, key, stale };
  });
  // Papers that have been merged since are one paper now. If their proposed decisions differ, the result is stale.
  return [...groupBy(checked, ({ id, isVote, voter }) => (isVote ? `${id} ${toVoterKey(voter)}` : id)).values()].map(
    ([first, ...merged]) => ({
      ...first,
      stale:
        first.stale ||
        merged.some(({ stale, status, stage }) => stale || status !== first.status || stage !== first.stage),
    }),
  );
}

/** For each of these papers, lists what each proposal decides. */
export async function findDisagreements(
  library: LibraryReader,
  proposals: readonly Proposal[],
  papers: readonly ProposedForPaper<ProposedDecision>[],
): Promise<z.output<typeof disagreement>[]> {
  const getHeading = await readHeadings(library, papers);
  return papers.map(({ id, decisions }) => ({
    ...getHeading(id),
    decisions: decisions.map((decision, at) => ({
      proposal: proposals[at].id,
      status: decision?.status ?? null,
      stage: decision?.stage ?? null,
      reason: decision?.reason ?? null,
    })),
  }));
}

export async function readProposedDecisions(
  library: LibraryReader,
  proposals: readonly Proposal[],
): Promise<CheckedDecision[][]> {
  const decisions: CheckedDecision[][] = [];
  for (const { id } of proposals) decisions.push(await checkProposedDecisions(library, id));
  return decisions;
}
