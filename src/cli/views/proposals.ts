import { counted, grouped, listed } from "../../domain/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";
import { flaggedTitle } from "./titles.js";
import type { Block, View } from "./view.js";

type Listing = DataOf<"read proposals">;
type Disagreement = DataOf<"curate approve">["conflicts"][number];

const VERBS = { accepted: "accept", rejected: "reject", candidate: "reset" };
const CONFLICTS_SHOWN = 20;

function voteOf({ status, stage }: Pick<Disagreement["decisions"][number], "status" | "stage">): string {
  if (status === null) return "-";
  return stage === "screening" ? VERBS[status] : `${VERBS[status]} at ${stage}`;
}

const disagreementTable = (papers: readonly Disagreement[], terminal: Terminal): string[] =>
  terminal.table(
    ["Paper", ...(papers[0]?.decisions.map(({ proposal }) => proposal) ?? []), { title: "Title", elastic: true }],
    papers.map((paper) => [paper.id, ...paper.decisions.map(voteOf), flaggedTitle(paper)]),
  );

const proposalTable = ({ proposals }: Listing, terminal: Terminal): string[] =>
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

const decisionTable = (decisions: NonNullable<Listing["decisions"]>, terminal: Terminal): string[] =>
  terminal.table(
    ["Paper", "Decision", { title: "Title", elastic: true }, { title: "Reason and note", elastic: true }],
    decisions.map((decision) => [
      decision.id,
      `${voteOf(decision)}${decision.stale ? " (stale)" : ""}`,
      flaggedTitle(decision),
      [decision.reason, decision.note].filter(Boolean).join("; "),
    ]),
  );

function agreementLine({ papers, agreed, unshared, kappa }: NonNullable<Listing["agreement"]>, raters: number): string {
  const name = raters > 2 ? "Mean pairwise kappa" : "Cohen's kappa";
  const left = unshared > 0 ? ` Not compared, since some proposal leaves them out: ${counted(unshared, "paper")}.` : "";
  return `They agree on ${grouped(agreed)} of ${counted(papers, "paper")}. ${name} is ${kappa?.toFixed(2) ?? "undefined"}.${left}`;
}

/** Only the signer can say who they are, so the closing command is a line of help. */
function signing({ proposals, agreement }: Listing, terminal: Terminal): Block[] {
  if (proposals.some(({ status }) => status !== "pending")) return [];
  const verb = !agreement && proposals[0].stale ? "deny" : "approve";
  const ids = proposals.map(({ id }) => id).join(" ");
  return [
    `To ${verb}, give curate ${verb} --proposal ${ids} and --by with your name.`,
    terminal.next(terminal.commandLine("curate", verb, "--help")),
  ];
}

export const readProposals: View<"read proposals"> = (data, terminal) => {
  const { proposals, decisions, agreement, count, next_offset } = data;
  const pending = proposals.find(({ status }) => status === "pending");
  const closing =
    decisions || agreement
      ? signing(data, terminal)
      : [pending && terminal.next(terminal.commandLine("read", "proposals", "--proposal", pending.id))];
  return [
    proposalTable(data, terminal),
    decisions && decisionTable(decisions, terminal),
    agreement && disagreementTable(agreement.disagreements, terminal),
    next_offset !== null &&
      `There are ${grouped(count)} in all: --offset ${next_offset} pages on; --limit all lists them all.`,
    agreement && terminal.paragraph(agreementLine(agreement, proposals.length)),
    count === 0 &&
      !agreement &&
      "There are no proposals. curate accept, reject, reset and apply make one with --propose.",
    ...closing,
  ];
};

export const approve: View<"curate approve"> = (data, terminal) => {
  const { conflicts } = data;
  const more = conflicts.length > CONFLICTS_SHOWN ? " --json lists them all." : "";
  return [
    disagreementTable(conflicts.slice(0, CONFLICTS_SHOWN), terminal),
    `${data.preview ? "Would approve" : "Approved"} ${listed(data.proposals)}: ${grouped(data.accepted_count)} accepted, ` +
      `${grouped(data.rejected_count)} rejected${data.reset_count > 0 ? `, ${grouped(data.reset_count)} reset` : ""}.` +
      (conflicts.length > 0
        ? ` No agreement, and so no decision, on ${counted(conflicts.length, "paper")}.${more}`
        : ""),
    terminal.next(
      terminal.commandLine(...(conflicts.length > 0 ? ["read", "show", "--id", conflicts[0].id] : ["read", "prisma"])),
    ),
  ];
};

export const deny: View<"curate deny"> = (data, terminal) => [
  `${data.preview ? "Would deny" : "Denied"} ${listed(data.proposals)}, with ${counted(data.decisions, "decision")}. No paper changes.`,
  terminal.next(terminal.commandLine("read", "proposals")),
];
