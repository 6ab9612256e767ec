// What the conflicts and duplicates views share: items that are settled one at a time.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../../domain/common/text.js";
import type { PaperBatch } from "../../../service/screening/page/ports.js";
import { read } from "../state/api.js";
import { type CommandRunner, useCommand } from "../state/use-command.js";
import { useKeys } from "../state/use-keys.js";
import { type Loading, useLoad } from "../state/use-load.js";

export type Step<Item> = { item?: Item; position: number; count: number; batch?: PaperBatch };

/** The items up to a limit, and how many there are in all. */
type LoadItems<Item> = (limit: number) => Promise<{ items: Item[]; count: number }>;

/** Loads the item at the current position with its papers. Once it is settled, reloading gives the next. */
export function useSteps<Item>(
  loadItems: LoadItems<Item>,
  listIds: (item: Item) => string[],
): Loading<Step<Item>> & { goTo(position: number): void } {
  const [wanted, goTo] = useState(0);
  const loading = useLoad(async (): Promise<Step<Item>> => {
    const { items, count } = await loadItems(wanted + 1);
    const item = items.at(-1);
    const batch = item && (await read<PaperBatch>("page papers", { ids: listIds(item) }));
    return { item, position: items.length - 1, count, batch };
  }, wanted);
  return { ...loading, goTo };
}

/** Runs the command that settles the item on show, and then loads the next. */
export function useSettling<Item>({ data, reload }: Loading<Step<Item>>): CommandRunner {
  // Until the next item has loaded, a second key press must not act on the one that was just settled.
  const [settled, setSettled] = useState<Item>();
  const command = useCommand(() => {
    setSettled(data?.item);
    reload();
  });
  const isBusy = command.isBusy || data?.item === settled;
  return { message: command.message, isBusy, run: (name, input) => !isBusy && command.run(name, input) };
}

type Props = { noun: string; position: number; count: number; goTo(position: number): void };

export function Stepper({ noun, position, count, goTo }: Props): VNode {
  const previous = position > 0 ? () => goTo(position - 1) : undefined;
  const next = position + 1 < count ? () => goTo(position + 1) : undefined;
  useKeys({ arrowleft: previous, arrowright: next });
  return (
    <div class="lead">
      <span role="status">
        {noun} {formatNumber(position + 1)} of {formatNumber(count)}
      </span>
      <button type="button" class="link" disabled={!previous} onClick={previous}>
        ← Previous
      </button>
      <button type="button" class="link" disabled={!next} onClick={next}>
        Next →
      </button>
    </div>
  );
}
