// Views of `read conflicts`, `read progress` and `curate stop`.

import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { DecisionResult } from "../../service/screening/decisions/record-decisions.js";
import { DECISION_VERBS, formatTitle, type View } from "./common.js";

type Progress = DataOf<"read progress">;

const KINDS = { decision: "the decisions differ", reason: "the reasons differ", maybe: "a vote is maybe" };

const toPercent = (share: number): string => `${Number((share * 100).toFixed(2))}%`;

/** Where the papers that a call voted on stand now. */
export function describeVotes({ cast, decided, waiting, conflicts }: NonNullable<DecisionResult["votes"]>): string {
  const parts = Object.entries({ decided, undecided: waiting, "in conflict": conflicts })
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${formatCount(count, "paper")} ${state}`);
  return `${cast === 0 ? "No new vote" : formatCount(cast, "new vote")}: ${parts.join(", ")}.`;
}

export const readConflicts: View<"read conflicts"> = ({ conflicts, count, truncated }, terminal) => [
  ...conflicts.map((conflict) => [
    ...terminal.paragraph(formatTitle(conflict)).map((line) => terminal.style("bold", line)),
    `${conflict.id} · at ${conflict.stage}, ${KINDS[conflict.kind]}`,
    ...terminal.facts(
      conflict.votes.map(({ by, decision, reason, note }) => [
        `  ${by ?? "(no name)"}`,
        `${DECISION_VERBS[decision]}${reason ? `: ${reason}` : ""}${note ? `. Note: ${note}` : ""}`,
      ]),
    ),
  ]),
  count === 0
    ? "There are no conflicts."
    : `${truncated ? `${formatNumber(conflicts.length)} of ` : ""}${formatCount(count, "conflict")}. ` +
      "Settle each with curate accept or reject --final, or all on a sheet.",
  terminal.next(terminal.commandLine(...(count === 0 ? ["read", "progress"] : ["curate", "dump", "--conflicts"]))),
];

function describeAgreement({ papers, percent, kappa }: NonNullable<Progress["agreement"]>): string {
  const share = `${Number(percent.toFixed(1))}% of ${formatCount(papers, "paper")}`;
  return `${share}, by first votes; kappa ${kappa?.toFixed(2) ?? "is undefined"}`;
}

function describeStopping({ recall, confidence, p, can_stop }: Progress["stopping"]): string {
  if (p === null) return "Screening may not stop yet: no paper that was read has been accepted.";
  const claim = `${toPercent(confidence)} sure that ${toPercent(recall)} of the relevant papers were found`;
  return can_stop
    ? `Screening may stop, with curate stop: the test is ${claim} (p = ${p.toFixed(3)}). ` +
        "That holds only if papers were read best first or at random."
    : `Screening may not stop yet: the test is not ${claim} (p = ${p.toFixed(3)}).`;
}

export const readProgress: View<"read progress"> = (data, terminal) => [
  terminal.facts([
    ["Stage", data.stage],
    ["Decided", `${formatNumber(data.decided)} of ${formatCount(data.total, "paper")}`],
    ["Pending", data.pending],
    ["Conflicts", data.conflicts || null],
    ["Agreement", data.agreement && describeAgreement(data.agreement)],
  ]),
  terminal.table(
    [{ title: "Screener", elastic: true }, "Papers"],
    data.screeners.map(({ name, voted }) => [name, voted]),
  ),
  data.stage === "screening" && data.pending > 0 && terminal.paragraph(describeStopping(data.stopping)),
  terminal.next(data.next_command),
];

export const curateStop: View<"curate stop"> = ({ set_aside_count, pending, preview }, terminal) => [
  [
    `${preview ? "Would set" : "Set"} aside ${formatCount(set_aside_count, "unread paper")}, which PRISMA counts as excluded by automation.`,
    ...(pending > 0 ? [`Still to decide, since they have a vote or a maybe: ${formatCount(pending, "paper")}.`] : []),
  ],
  !preview && terminal.next(terminal.commandLine("read", pending > 0 ? "progress" : "prisma")),
];
