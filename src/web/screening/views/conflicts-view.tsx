import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Stage } from "../../../domain/records/decision.js";
import type { Choice, ConflictKind } from "../../../domain/screening/votes.js";
import { KeyButton } from "../key.js";
import { describeVote, STAGE_LABELS } from "../labels.js";
import { Criteria } from "../paper/criteria.js";
import { PaperText } from "../paper/paper-text.js";
import { MOST_NUMBERED, ReasonDialog } from "../paper/reason-dialog.js";
import { read } from "../state/api.js";
import { useKeys } from "../state/use-keys.js";
import { Stepper, useSettling, useSteps } from "./one-by-one.js";
import { Placeholder, Waiting } from "./placeholder.js";

type Vote = { by: string | null; decision: Choice; reason: string | null; note: string | null };
type Conflict = { id: string; stage: Stage; kind: ConflictKind; votes: Vote[] };

const KINDS: Record<ConflictKind, string> = {
  decision: "the decisions differ",
  reason: "the reasons differ",
  maybe: "someone is unsure",
};

async function loadConflicts(limit: number): Promise<{ items: Conflict[]; count: number }> {
  const { conflicts, count } = await read<{ conflicts: Conflict[]; count: number }>("read conflicts", { limit });
  return { items: conflicts, count };
}

const Votes = ({ conflict: { stage, kind, votes } }: { conflict: Conflict }): VNode => (
  <section>
    <h3>
      {STAGE_LABELS[stage]}: {KINDS[kind]}
    </h3>
    <ul class="cards">
      {votes.map(({ by, decision, reason, note }) => (
        <li key={by}>
          <b dir="auto">{by}</b>{" "}
          <span class={`badge ${decision}`}>{describeVote({ choice: decision, stage, reason: null })}</span>
          {reason && <p dir="auto">{kind === "reason" ? <mark class="differs">{reason}</mark> : reason}</p>}
          {note && (
            <p class="note" dir="auto">
              {note}
            </p>
          )}
        </li>
      ))}
    </ul>
  </section>
);

/**
 * Shows each conflict with its votes side by side, and settles it with a ruling. Only this view shows others' votes.
 */
export function ConflictsView(): VNode {
  const steps = useSteps(loadConflicts, ({ id }) => [id]);
  const [isAskingReason, setAskingReason] = useState(false);
  const { item: conflict, batch } = steps.data ?? {};
  const command = useSettling(steps);
  function rule(name: string, reason: string | null = null): void {
    setAskingReason(false);
    if (!conflict) return;
    command.run(name, { ids: [conflict.id], stage: conflict.stage, final: true, reason: reason ?? undefined });
  }
  const include = (): void => rule("curate accept");
  const excludeFor = (reason: string | null): void => rule("curate reject", reason);
  const askReason = (): void => setAskingReason(true);
  const exclude = conflict?.stage === "fulltext" ? askReason : () => excludeFor(null);
  const reasons = batch?.protocol.reasons ?? [];
  const reasonKeys = reasons.slice(0, MOST_NUMBERED).map((reason, at) => [at + 1, () => excludeFor(reason)]);
  useKeys(conflict ? { i: include, e: exclude, r: askReason, ...Object.fromEntries(reasonKeys) } : {});

  if (!steps.data || steps.problem) return <Waiting {...steps} />;
  if (!conflict || !batch) {
    return (
      <Placeholder title="No conflicts">
        <p>A paper appears here when its screeners disagree.</p>
      </Placeholder>
    );
  }
  return (
    <>
      <div class="screen">
        <div>
          <Stepper noun="Conflict" {...steps.data} goTo={steps.goTo} />
          <Votes conflict={conflict} />
          <PaperText paper={batch.papers[0]} terms={batch.protocol.highlight} />
        </div>
        <div class="side">
          <Criteria protocol={batch.protocol} />
        </div>
      </div>
      <div class="action-bar">
        <div class="votes">
          <KeyButton label="Include" shortcut="i" style="accepted" isBusy={command.isBusy} onClick={include} />
          <KeyButton label="Exclude" shortcut="e" style="rejected" isBusy={command.isBusy} onClick={exclude} />
          <KeyButton label="Reason…" shortcut="r" isBusy={command.isBusy} onClick={askReason} />
        </div>
        <p class="faint" role="status">
          {command.message || "This is recorded as your ruling, and is final."}
        </p>
      </div>
      {isAskingReason && (
        <ReasonDialog reasons={reasons} onChoose={excludeFor} onClose={() => setAskingReason(false)} />
      )}
    </>
  );
}
