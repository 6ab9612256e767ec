// Views of the screening commands: `curate accept`, `reject`, `maybe`, `reset`, `filter`, `dump` and `apply`.
import { formatCount, formatList, formatNumber } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { DecisionReport } from "../../service/screening/decisions/decide.js";
import type { DecisionResult } from "../../service/screening/decisions/record-decisions.js";
import type { Terminal } from "../terminal.js";
import type { Block, View } from "./common.js";
import { describeVotes } from "./votes.js";

const PAST_TENSE = { accept: "Accepted", reject: "Rejected", reset: "Reset", "mark as maybe": "Marked as maybe" };
const BEST_CANDIDATES = ["read", "list", "--status", "candidate", "--sort", "scent", "--limit", "20"];
const CONFLICTS_SHOWN = 20;

/** The first words of the summary, which differ for a preview, a proposal and a recorded decision. */
function describeAction(data: DecisionResult & { preview?: true }, verb: keyof typeof PAST_TENSE): string {
  if (data.proposal) return data.preview ? `Would propose to ${verb}` : `Proposal ${data.proposal.id} is to ${verb}`;
  if (data.votes && verb !== "mark as maybe") return `${data.preview ? "Would vote" : "Voted"} to ${verb}`;
  return data.preview ? `Would ${verb}` : PAST_TENSE[verb];
}

/** A sentence to follow the summary when some or all of the `papers` papers did not change. */
function describeUnchanged({ proposal, changed_count, votes }: DecisionResult, papers: number): string {
  if (proposal) return " Nothing changes until it is approved.";
  if (votes) return ` ${describeVotes(votes)}`;
  if (changed_count === papers) return "";
  return changed_count === 0
    ? " Nothing is new in that."
    : ` For ${formatNumber(papers - changed_count)}, that is nothing new.`;
}

const formatDecision = (
  data: DecisionReport & { preview?: true },
  terminal: Terminal,
  verb: keyof typeof PAST_TENSE,
): Block[] => [
  `${describeAction(data, verb)} ${formatCount(data.ids.length, "paper")}.${describeUnchanged(data, data.ids.length)}`,
  terminal.next(
    terminal.commandLine(
      ...(data.proposal?.id
        ? ["read", "proposals", "--proposal", data.proposal.id]
        : data.votes
          ? ["read", "progress"]
          : BEST_CANDIDATES),
    ),
  ),
];

export const accept: View<"curate accept"> = (data, terminal) => formatDecision(data, terminal, "accept");
export const reject: View<"curate reject"> = (data, terminal) => formatDecision(data, terminal, "reject");
export const maybe: View<"curate maybe"> = (data, terminal) => formatDecision(data, terminal, "mark as maybe");
export const reset: View<"curate reset"> = (data, terminal) => formatDecision(data, terminal, "reset");

export const filter: View<"curate filter"> = ({ steps, preview }, terminal) => {
  const [before, after] = [steps[0].count_before, steps[steps.length - 1].count_after];
  return [
    terminal.table(
      [{ title: "Keep", elastic: true }, "Before", "Rejected", "After", "Kept, value unknown"],
      steps.map((step) => [step.criteria, step.count_before, step.excluded, step.count_after, step.unknown]),
    ),
    `${preview ? "Would reject" : "Rejected"} ${formatNumber(before - after)} of ${formatCount(before, "paper")}, leaving ${formatNumber(after)}.`,
    terminal.next(terminal.commandLine("curate", "dump")),
  ];
};

const SHEET_KINDS = {
  screening: {
    noun: "paper",
    advice: "In the column decision, put accepted or rejected, and add a reason or note if you wish.",
  },
  conflicts: {
    noun: "conflict",
    advice: "In the column decision, put accepted or rejected, with a reason if you reject a full text.",
  },
  duplicates: { noun: "pair", advice: "In the column decision, write same or different." },
};

export const dump: View<"curate dump"> = (data, terminal) => {
  const { noun, advice } = SHEET_KINDS[data.kind];
  const path = terminal.path(data.csv_path);
  const rows = `${formatCount(data.papers_exported, noun)}${data.screener ? ` for ${data.screener}` : ""}`;
  const isPage = data.format === "html";
  const flags = `${data.kind === "conflicts" ? " --final" : ""}${data.needs_by ? " --by <your name>" : ""}`;
  return [
    [
      `${data.preview ? "Would write" : "Wrote"} ${rows} to ${path}.`,
      data.preview && data.backup_path
        ? `The file that is there would be kept as ${terminal.path(data.backup_path)}.`
        : isPage
          ? "Open it in a browser, or send it to the screener. Its button Save sheet gives the file to apply."
          : `${advice}${data.format === "csv" ? " Save it as CSV." : ""}`,
    ],
    !data.preview &&
      terminal.next(
        isPage
          ? `${terminal.commandLine("curate", "apply")} <the saved sheet>`
          : terminal.commandLine("curate", "apply", path) + flags,
      ),
  ];
};

function describeApplied(data: DataOf<"curate apply">): string {
  const { accepted_count: accepted, rejected_count: rejected, maybe_count: maybe, pairs } = data;
  if (pairs) {
    const [merge, keep] = data.preview ? ["Would merge", "keep"] : ["Merged", "kept"];
    const summary = `${merge} ${formatCount(pairs.same, "pair")} and ${keep} ${formatNumber(pairs.different)} apart.`;
    return summary + describeUnchanged(data, pairs.same + pairs.different);
  }
  const rejects = data.preview || data.proposal || data.votes ? "reject" : "rejected";
  const maybes = maybe > 0 ? `, with ${formatNumber(maybe)} as maybe` : "";
  return (
    `${describeAction(data, "accept")} ${formatCount(accepted, "paper")} and ${rejects} ${formatNumber(rejected)}${maybes}.` +
    describeUnchanged(data, accepted + rejected)
  );
}

export const apply: View<"curate apply"> = (data, terminal) => {
  const { conflicts, annotated_count: annotated } = data;
  const hidden = conflicts.length - CONFLICTS_SHOWN;
  return [
    terminal.table(
      ["Rows", "Paper", { title: "Conflict", elastic: true }],
      conflicts.slice(0, CONFLICTS_SHOWN).map(({ rows, id, reason }) => [formatList(rows.map(String), 3), id, reason]),
    ),
    hidden > 0 && `${formatCount(hidden, "more conflict")}: --json lists them all.`,
    [
      describeApplied(data),
      ...(annotated > 0 ? [`New tags or field values on ${formatCount(annotated, "paper")}.`] : []),
      `Of ${formatCount(data.total_rows, "row")}, ${formatNumber(data.skipped_count)} skipped and ${formatNumber(data.not_found_count)} not found.`,
    ],
    data.next_command && terminal.next(data.next_command),
  ];
};
