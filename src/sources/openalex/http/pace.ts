import { setTimeout as sleep } from "node:timers/promises";

/** A little over a second, as requests do not arrive quite as they left. */
const WINDOW_MS = 1020;

/** At most so many starts in any second. */
export class Pace {
  private readonly starts: number[] = [];
  private pausedUntil = 0;

  constructor(private readonly perSecond: number) {}

  async turn(signal: AbortSignal): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      const free = this.starts.length < this.perSecond ? 0 : this.starts[0] + WINDOW_MS;
      const wait = Math.max(free, this.pausedUntil) - performance.now();
      if (wait <= 0) break;
      await sleep(Math.ceil(wait), undefined, { signal });
    }
    if (this.starts.push(performance.now()) > this.perSecond) this.starts.shift();
  }

  /** A `Retry-After` holds back every request, not only the refused one. */
  pause(seconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + seconds * 1000);
  }
}

/** Lets so many tasks run at once, in the order in which they came. */
export class Slots {
  private readonly queue: (() => void)[] = [];

  constructor(private free: number) {}

  async use<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.queue.shift();
      if (next) next();
      else this.free++;
    }
  }
}
