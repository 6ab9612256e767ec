import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../dialog.js";
import { Key } from "../key.js";

type Props = { reasons: string[]; onChoose(reason: string | null): void; onClose(): void };

/** The reasons that have a number key. */
export const MOST_NUMBERED = 9;

/** Asks why a paper is excluded: one of the protocol's reasons or, if it lists none, any text. */
export function ReasonDialog({ reasons, onChoose, onClose }: Props): VNode {
  const [typed, setTyped] = useState("");
  function chooseByNumber(event: KeyboardEvent): void {
    const reason = reasons[Number(event.key) - 1];
    if (reason === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    // Without this, the key would also reach the page, and exclude the next paper too.
    event.stopPropagation();
    onChoose(reason);
  }
  function submit(event: Event): void {
    event.preventDefault();
    onChoose(typed.trim() || null);
  }
  return (
    <Dialog title="Reason for exclusion" onClose={onClose} onKey={chooseByNumber}>
      {reasons.length > 0 ? (
        <div class="choices">
          {reasons.map((reason, at) => (
            <button
              key={reason}
              type="button"
              aria-keyshortcuts={at < MOST_NUMBERED ? String(at + 1) : undefined}
              onClick={() => onChoose(reason)}
            >
              <bdi>{reason}</bdi> {at < MOST_NUMBERED && <Key name={at + 1} />}
            </button>
          ))}
        </div>
      ) : (
        <form class="row" onSubmit={submit}>
          <input aria-label="Reason" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
          <button type="submit" class="rejected">
            Exclude
          </button>
        </form>
      )}
    </Dialog>
  );
}
