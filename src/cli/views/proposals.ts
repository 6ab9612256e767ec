// Views of `read proposals`, `curate approve` and `curate deny`.

import { formatCount, formatList, formatNumber } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";
import { type Block, DECISION_VERBS, formatTitle, type View } from "./common.js";
import { describeVotes } from "./votes.js";

type Listing = DataOf<"read proposals">;
type Disagreement = DataOf<"curate approve">["conflicts"][number];

const CONFLICTS_SHOWN = 20;

function describeDecision({ status, stage }: Pick<Disagreement["decisions"][number], "status" | "stage">): string {
  if (status === null) return "no decision";
  return stage === "screening" ? DECISION_VERBS[status] : `${DECISION_VERBS[status]} at ${stage}`;
}

/** Lists each paper with every proposal's decision. A table would truncate titles that the approver needs to read. */
const formatDisagreements = (papers: readonly Disagreement[], terminal: Terminal): string[] =>
  terminal.facts(
    papers.flatMap((paper) => [
      [paper.id, formatTitle(paper)] as const,
      ...paper.decisions.map(
        (vote) => ["", `${vote.proposal}: ${describeDecision(vote)}${vote.reason ? ` (${vote.reason})` : ""}`] as const,
      ),
    ]),
  );

const formatProposals = ({ proposals }: Listing, terminal: Terminal): string[] =>
  terminal.table(
    ["Proposal", "By", "Made", "Accept", "Reject", "Reset", "Status"],
    proposals.map((proposal) => [
      proposal.id,
      proposal.proposed_by,
      proposal.proposed_at.slice(0, 10),
      proposal.accept,
      proposal.reject,
      proposal.reset,
      proposal.settled_by ? `${proposal.status} by ${proposal.settled_by}` : proposal.stale ? "stale" : proposal.status,
    ]),
  );

const formatDecisions = (decisions: NonNullable<Listing["decisions"]>, terminal: Terminal): string[] =>
  terminal.facts(
    decisions.flatMap((decision) => [
      [`${describeDecision(decision)}${decision.stale ? " (stale)" : ""}`, formatTitle(decision)] as const,
      ["", [decision.id, decision.by, decision.reason, decision.note].filter(Boolean).join(" · ")] as const,
    ]),
  );

function describeAgreement(
  { papers, agreed, unshared, kappa }: NonNullable<Listing["agreement"]>,
  raters: number,
): string {
  const name = raters > 2 ? "Mean pairwise kappa" : "Cohen's kappa";
  const left =
    unshared > 0 ? ` Not compared, since some proposal leaves them out: ${formatCount(unshared, "paper")}.` : "";
  return `They agree on ${formatNumber(agreed)} of ${formatCount(papers, "paper")}. ${name} is ${kappa?.toFixed(2) ?? "undefined"}.${left}`;
}

/**
 * The commands that approve or deny the proposals. The approver must fill in `<your name>`: pasted as it is,
 * it is a shell syntax error, so the placeholder is never recorded as a name.
 */
function suggestApproval({ proposals, agreement }: Listing, terminal: Terminal): Block {
  if (proposals.some(({ status }) => status !== "pending")) return [];
  const line = (verb: string): string => {
    const command = terminal.commandLine("curate", verb, "--proposal", ...proposals.map(({ id }) => id));
    return `  ${terminal.style("cyan", `${command} --by <your name>`)}`;
  };
  if (agreement) return ["To apply what they agree on:", line("approve")];
  if (proposals[0].stale) return ["It is stale, so it can only be turned down:", line("deny")];
  return ["To apply these decisions:", line("approve"), "To turn them down:", line("deny")];
}

export const readProposals: View<"read proposals"> = (data, terminal) => {
  const { proposals, decisions, agreement, count } = data;
  const pending = proposals.find(({ status }) => status === "pending");
  const nextSteps =
    decisions || agreement
      ? suggestApproval(data, terminal)
      : pending && terminal.next(terminal.commandLine("read", "proposals", "--proposal", pending.id));
  return [
    formatProposals(data, terminal),
    decisions && formatDecisions(decisions, terminal),
    agreement && formatDisagreements(agreement.disagreements, terminal),
    agreement && terminal.paragraph(describeAgreement(agreement, proposals.length)),
    count === 0 &&
      !agreement &&
      "There are no proposals. curate accept, reject, reset and apply make one with --propose.",
    nextSteps,
  ];
};

export const approve: View<"curate approve"> = (data, terminal) => {
  const { conflicts } = data;
  const more = conflicts.length > CONFLICTS_SHOWN ? " --json lists them all." : "";
  return [
    formatDisagreements(conflicts.slice(0, CONFLICTS_SHOWN), terminal),
    `${data.preview ? "Would approve" : "Approved"} ${formatList(data.proposals)}: ${formatNumber(data.accepted_count)} accepted, ` +
      `${formatNumber(data.rejected_count)} rejected${data.reset_count > 0 ? `, ${formatNumber(data.reset_count)} reset` : ""}.` +
      (conflicts.length > 0 && !data.votes
        ? ` No agreement, and so no decision, on ${formatCount(conflicts.length, "paper")}.${more}`
        : ""),
    data.votes && describeVotes(data.votes),
    data.next_command && terminal.next(data.next_command),
  ];
};

export const deny: View<"curate deny"> = (data, terminal) => [
  `${data.preview ? "Would deny" : "Denied"} ${formatList(data.proposals)}, with ${formatCount(data.decisions, "decision")}. No paper changes.`,
  terminal.next(terminal.commandLine("read", "proposals")),
];
