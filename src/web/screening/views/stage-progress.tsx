import type { VNode } from "preact";
import { formatCount, formatNumber } from "../../../domain/common/text.js";
import type { Stage } from "../../../domain/records/decision.js";
import { STAGE_LABELS } from "../labels.js";

/** The `data` of `read progress`. */
export type StageCounts = {
  stage: Stage;
  total: number;
  decided: number;
  pending: number;
  conflicts: number;
  screeners: { name: string; voted: number }[];
  agreement: { papers: number; percent: number; kappa: number | null } | null;
  stopping: { recall: number; confidence: number; p: number | null; can_stop: boolean };
};

function describeAgreement({ papers, percent, kappa }: NonNullable<StageCounts["agreement"]>): string {
  const beyondChance =
    kappa === null ? "" : ` Kappa is ${kappa.toFixed(2)}, where 0 is chance and 1 is full agreement.`;
  return `First votes agreed on ${Math.round(percent)}% of the ${formatCount(papers, "paper")} that two or more people read.${beyondChance}`;
}

/** One stage's counts, each person's share of the work, and their agreement. */
export function StageProgress({ progress }: { progress: StageCounts }): VNode {
  const { stage, total, decided, pending, conflicts, screeners, agreement } = progress;
  const counts = { decided, undecided: pending, "in conflict": conflicts };
  return (
    <section class="card">
      <h2>{STAGE_LABELS[stage]}</h2>
      <ul class="figures">
        {Object.entries(counts).map(([label, count]) => (
          <li key={label}>
            <b>{formatNumber(count)}</b> {label}
          </li>
        ))}
      </ul>
      <ul class="people">
        {screeners.map(({ name, voted }) => (
          <li key={name}>
            <bdi>{name}</bdi>
            <progress aria-label={`Papers screened by ${name}`} max={total} value={voted} />
            <span class="faint">
              {formatNumber(voted)} of {formatNumber(total)}
            </span>
          </li>
        ))}
      </ul>
      {agreement && <p>{describeAgreement(agreement)}</p>}
    </section>
  );
}
