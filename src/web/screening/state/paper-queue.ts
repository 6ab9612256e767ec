import { batch, computed, signal } from "@preact/signals";
import { getErrorMessage } from "../../../domain/common/errors.js";
import type { Stage } from "../../../domain/records/decision.js";
import { LARGEST_BATCH, type OwnVote, type PagePaper, type Queue } from "../../../service/screening/page/ports.js";
import type { LoadedPaper } from "./change-log.js";
import { changeVote } from "./changes.js";
import type { Session } from "./session.js";

/** Papers are loaded this many ahead, so that the next one never waits for the server. */
const BATCH = 60;
/** With fewer left, more are loaded at once, even while votes are still being saved. */
const FEW_LEFT = 20;
const CHECK_MS = 250;
/** With no new vote, the order is refreshed this often, to take in other people's work. */
const IDLE_MS = 30_000;
const RETRY_MS = 3000;
/** Ranking holds the library, so after each ranking it is left free for this many times as long. */
const PAUSE_FACTOR = 3;

/** The papers that one person has yet to screen at a stage. The paper on show changes only when they act. */
export class PaperQueue {
  readonly loaded = signal<(Queue & { loadedAt: number }) | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** The votes of this visit, oldest first, each with the one that it replaced. */
  readonly history = signal<{ shown: LoadedPaper; vote: OwnVote; previous: OwnVote | null }[]>([]);
  private readonly shown = signal<LoadedPaper | undefined>(undefined);
  readonly current = computed(() => this.shown.value && this.withChanges(this.shown.value));

  private readonly upcoming = computed((): LoadedPaper[] => {
    const { papers = [], loadedAt = 0 } = this.loaded.value ?? {};
    return papers.map((paper) => ({ paper, loadedAt })).filter((loaded) => !this.withChanges(loaded).vote);
  });

  readonly remaining = computed(() => {
    const { papers = [], count = 0 } = this.loaded.value ?? {};
    return count - papers.length + this.upcoming.value.length;
  });

  private isLoading = false;
  private lastLoad = { endedAt: -Infinity, duration: 0 };

  constructor(
    private readonly session: Session,
    readonly stage: Stage,
  ) {}

  /** Keeps the order fresh until the returned function is called. */
  start(): () => void {
    if (this.current.value?.vote) this.showNext();
    void this.load();
    const timer = setInterval(() => this.isDue() && void this.load(), CHECK_MS);
    return () => clearInterval(timer);
  }

  vote(vote: OwnVote): void {
    const [shown, paper] = [this.shown.value, this.current.value];
    if (!shown || !paper) return;
    batch(() => {
      this.session.log.add(changeVote(paper, this.stage, vote));
      this.history.value = [...this.history.value, { shown, vote, previous: paper.vote }];
      this.showNext();
    });
  }

  /** Takes back the last vote and shows its paper again. */
  undo(): void {
    const last = this.history.value.at(-1);
    if (!last) return;
    batch(() => {
      this.session.log.add(changeVote(this.withChanges(last.shown), this.stage, last.previous));
      this.history.value = this.history.value.slice(0, -1);
      this.shown.value = last.shown;
    });
  }

  private withChanges(loaded: LoadedPaper): PagePaper {
    return this.session.log.apply(loaded, this.stage);
  }

  private showNext(): void {
    this.shown.value = this.upcoming.value[0];
  }

  private isDue(): boolean {
    const [loaded, { log }] = [this.loaded.value, this.session];
    const rested = performance.now() - this.lastLoad.endedAt;
    if (!loaded || this.problem.value) return rested > RETRY_MS;
    const isOutdated = (log.saved.value.at(-1)?.savedAt ?? 0) > loaded.loadedAt;
    const isRunningOut = this.upcoming.value.length < Math.min(FEW_LEFT, this.remaining.value);
    if (isRunningOut) return isOutdated || rested > this.lastLoad.duration + CHECK_MS;
    if (log.unsaved.value.length > 0 || rested < PAUSE_FACTOR * this.lastLoad.duration) return false;
    return isOutdated || (rested > IDLE_MS && !document.hidden);
  }

  private async load(): Promise<void> {
    if (this.isLoading) return;
    this.isLoading = true;
    const loadedAt = performance.now();
    // The server still lists the papers whose votes it has not yet been sent, so ask for that many more.
    const limit = Math.min(BATCH + this.session.log.unsaved.value.length, LARGEST_BATCH);
    try {
      this.loaded.value = { ...(await this.session.loadQueue(this.stage, limit)), loadedAt };
      this.problem.value = undefined;
      if (!this.shown.value) this.showNext();
    } catch (error) {
      this.problem.value = getErrorMessage(error);
    }
    this.lastLoad = { endedAt: performance.now(), duration: performance.now() - loadedAt };
    this.isLoading = false;
  }
}
