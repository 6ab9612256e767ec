// Tells the screener what the server has not yet saved, and why.
import type { VNode } from "preact";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { Sender } from "./state/sender.js";
import { useSession } from "./state/session.js";

export function SaveStatus(): VNode {
  const { log } = useSession();
  const count = log.unsaved.value.length + log.refused.value.length;
  return (
    <span class={count > 0 ? "save unsaved" : "save"}>
      {count > 0 ? `${formatNumber(count)} not saved` : "All saved"}
    </span>
  );
}

export function SaveNotices({ sender: { problem, warnings } }: { sender: Sender }): VNode {
  const { log } = useSession();
  return (
    <>
      {problem.value && (
        <p>
          {problem.value} This browser keeps your {formatCount(log.unsaved.value.length, "unsaved change")} until then.
        </p>
      )}
      {log.refused.value.map((change) => (
        <p key={change.number}>
          Not saved: <bdi>{change.label}</bdi>. {change.refusal}
          <button type="button" class="link" onClick={() => log.put({ ...change, refusal: undefined })}>
            Try again
          </button>
          <button type="button" class="link" onClick={() => log.remove(change)}>
            Discard
          </button>
        </p>
      ))}
      {warnings.value.length > 0 && (
        <p>
          {warnings.value.join(" ")}
          <button type="button" class="link" onClick={() => (warnings.value = [])}>
            Dismiss
          </button>
        </p>
      )}
    </>
  );
}
