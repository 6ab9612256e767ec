import type { VNode } from "preact";
import type { Protocol } from "../../../domain/screening/protocol.js";
import { MOST_NUMBERED } from "./reason-dialog.js";

function CriteriaList({ heading, kind, items }: { heading: string; kind: string; items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <section>
      <h3>{heading}</h3>
      <ul class={`criteria ${kind}`}>
        {items.map((item) => (
          <li key={item} dir="auto">
            {item}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The review's question, criteria and reasons for exclusion. */
export function Criteria({ protocol: { question, criteria, reasons } }: { protocol: Protocol }): VNode {
  if (!question && criteria.include.length + criteria.exclude.length + reasons.length === 0) {
    return (
      <p class="faint">
        The review's criteria appear here once <code>b2g curate protocol</code> has stored them.
      </p>
    );
  }
  return (
    <>
      {question && (
        <section>
          <h3>Question</h3>
          <p class="question" dir="auto">
            {question}
          </p>
        </section>
      )}
      <CriteriaList heading="Include if" kind="include" items={criteria.include} />
      <CriteriaList heading="Exclude if" kind="exclude" items={criteria.exclude} />
      {reasons.length > 0 && (
        <section class="keys">
          <h3>Exclude with a reason</h3>
          <ul class="reasons">
            {reasons.slice(0, MOST_NUMBERED).map((reason, at) => (
              <li key={reason}>
                <kbd>{at + 1}</kbd> <bdi>{reason}</bdi>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
