import { diffWordsWithSpace } from "diff";
import type { VNode } from "preact";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import { KeyButton } from "../key.js";
import { read } from "../state/api.js";
import { useKeys } from "../state/use-keys.js";
import { Stepper, useSettling, useSteps } from "./one-by-one.js";
import { Placeholder, Waiting } from "./placeholder.js";

type Pair = { ids: string[]; reason: string };

const ROWS: Record<string, (paper: PagePaper) => string | number | null> = {
  Title: ({ title }) => title,
  Authors: ({ authors }) => authors.join("; "),
  Year: ({ year }) => year,
  Source: ({ venue }) => venue,
  Type: ({ type }) => type,
  DOI: ({ doi }) => doi,
  Abstract: ({ abstract }) => abstract,
};

/** Texts that need more edits than this have little in common, and are marked whole. */
const MOST_EDITS = 400;

async function loadPairs(limit: number): Promise<{ items: Pair[]; count: number }> {
  const data = await read<{ suspected: Pair[]; suspected_count: number }>("read duplicates", { limit });
  return { items: data.suspected, count: data.suspected_count };
}

/** A text with the words marked that the other lacks. A missing value is no difference, so it marks nothing. */
function Differences({ text, other }: { text: string; other: string }): VNode {
  if (!text) return <span class="faint">Not given</span>;
  if (!other) return <>{text}</>;
  const parts = diffWordsWithSpace(other, text, { ignoreCase: true, maxEditLength: MOST_EDITS });
  const own = parts?.filter(({ removed }) => !removed) ?? [{ value: text, added: true }];
  return (
    <>
      {own.map(({ value, added }, at) =>
        added && value.trim() ? (
          <mark key={at} class="differs">
            {value}
          </mark>
        ) : (
          value
        ),
      )}
    </>
  );
}

const Comparison = ({ papers }: { papers: PagePaper[] }): VNode => (
  <table class="comparison">
    <thead>
      <tr>
        <td />
        <th scope="col">One record</th>
        <th scope="col">The other</th>
      </tr>
    </thead>
    <tbody>
      {Object.entries(ROWS).map(([label, getValue]) => {
        const [first, second] = papers.map((paper) => String(getValue(paper) ?? ""));
        return (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td dir="auto">
              <Differences text={first} other={second} />
            </td>
            <td dir="auto">
              <Differences text={second} other={first} />
            </td>
          </tr>
        );
      })}
    </tbody>
  </table>
);

/** Shows each suspected pair side by side, to be merged or kept apart. */
export function DuplicatesView(): VNode {
  const steps = useSteps(loadPairs, ({ ids }) => ids);
  const { item: pair, batch } = steps.data ?? {};
  const command = useSettling(steps);
  const settle = (name: string) => (): void => {
    if (pair) command.run(name, { ids: pair.ids });
  };
  const [merge, keepApart] = [settle("curate merge"), settle("curate split")];
  useKeys({ s: merge, d: keepApart });

  if (!steps.data || steps.problem) return <Waiting {...steps} />;
  if (!pair || !batch) {
    return (
      <Placeholder title="No suspected duplicates">
        <p>{command.message || "Clear duplicates were merged on import."}</p>
      </Placeholder>
    );
  }
  return (
    <>
      <div class="page">
        <Stepper noun="Pair" {...steps.data} goTo={steps.goTo} />
        <h2>Are these one work?</h2>
        <p class="faint">Suspected because: {pair.reason}</p>
        <Comparison papers={batch.papers} />
      </div>
      <div class="action-bar">
        <div class="votes">
          <KeyButton label="Same work" shortcut="s" style="accepted" isBusy={command.isBusy} onClick={merge} />
          <KeyButton label="Different" shortcut="d" isBusy={command.isBusy} onClick={keepApart} />
        </div>
        <p class="faint" role="status">
          {command.message}
        </p>
      </div>
    </>
  );
}
