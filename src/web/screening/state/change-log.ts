import { batch, computed, signal } from "@preact/signals";
import { groupBy } from "../../../domain/common/collections.js";
import type { Stage } from "../../../domain/records/decision.js";
import type { PagePaper } from "../../../service/screening/page/ports.js";
import type { Change } from "./changes.js";
import { canStore, readAllStored, readStored, store } from "./storage.js";

/** `number` orders the changes. `refusal` is the error with which the command failed. */
export type LoggedChange = Change & { number: number; refusal?: string };

/** A paper as it was loaded, and the value of `performance.now()` when it was asked for. */
export type LoadedPaper = { paper: PagePaper; loadedAt: number };

const byNumber = (a: LoggedChange, b: LoggedChange): number => a.number - b.number;

/**
 * One screener's changes, kept in the browser until the server confirms them. On the offline page they stay for good.
 * Each is stored under its own key, so that two tabs never overwrite each other's.
 */
export class ChangeLog {
  private readonly stored = signal<LoggedChange[]>([]);
  /** The confirmed changes. Papers that were loaded before `savedAt` do not show them yet. */
  readonly saved = signal<(LoggedChange & { savedAt: number })[]>([]);
  readonly unsaved = computed(() => this.stored.value.filter(({ refusal }) => refusal === undefined));
  readonly refused = computed(() => this.stored.value.filter(({ refusal }) => refusal !== undefined));
  private readonly byPaper = computed(() =>
    groupBy<LoggedChange & { savedAt?: number }, string>(
      [...this.saved.value, ...this.unsaved.value],
      ({ paper }) => paper,
    ),
  );

  constructor(readonly prefix: string) {
    this.stored.value = readAllStored(prefix)
      .map((text): LoggedChange => JSON.parse(text))
      .sort(byNumber);
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (!key?.startsWith(prefix)) return;
      if (newValue) this.remember(JSON.parse(newValue));
      else if (oldValue) this.forget(JSON.parse(oldValue));
    });
  }

  add(changes: Change[]): void {
    for (const change of changes) {
      const last = Math.max(this.stored.value.at(-1)?.number ?? 0, this.saved.value.at(-1)?.number ?? 0);
      this.put({ ...change, number: Math.max(Date.now(), last + 1) });
    }
  }

  put(change: LoggedChange): void {
    store(this.prefix + change.number, JSON.stringify(change));
    this.remember(change);
  }

  /** Removes a change that the server has confirmed, or a refused one that the screener gives up. */
  remove(change: LoggedChange): void {
    store(this.prefix + change.number, "");
    this.forget(change);
  }

  /** Whether another tab has just saved the change. The `storage` event that says so can arrive later. */
  wasRemovedElsewhere(change: LoggedChange): boolean {
    const isGone = canStore.value && readStored(this.prefix + change.number) === undefined;
    if (isGone) this.forget(change);
    return isGone;
  }

  /** The paper with every change that was made since it was loaded. */
  apply({ paper, loadedAt }: LoadedPaper, stage: Stage): PagePaper {
    const changes = (this.byPaper.value.get(paper.id) ?? []).filter(
      (change) =>
        change.revision === paper.revision &&
        (change.stage ?? stage) === stage &&
        (change.savedAt ?? Infinity) >= loadedAt,
    );
    return Object.assign({}, paper, ...changes.map(({ patch }) => patch));
  }

  private remember(change: LoggedChange): void {
    this.stored.value = [...this.stored.value.filter(({ number }) => number !== change.number), change].sort(byNumber);
  }

  private forget(change: LoggedChange): void {
    if (this.stored.value.every(({ number }) => number !== change.number)) return;
    batch(() => {
      this.stored.value = this.stored.value.filter(({ number }) => number !== change.number);
      if (change.refusal === undefined)
        this.saved.value = [...this.saved.value, { ...change, savedAt: performance.now() }];
    });
  }
}
