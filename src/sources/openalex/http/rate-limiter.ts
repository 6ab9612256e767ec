import { setTimeout as sleep } from "node:timers/promises";

const SECOND_MS = 1000;

/**
 * At most so many requests reach the server in any second. When one arrives there is unknown, but it is before its
 * reply, so each keeps its place until a second after that.
 */
export class RateLimiter {
  private places: { freeAt: number }[] = [];
  private pausedUntil = 0;

  constructor(private readonly perSecond: number) {}

  async use<Result>(signal: AbortSignal, request: () => Promise<Result>): Promise<Result> {
    for (let wait = this.wait(); wait > 0; wait = this.wait()) await sleep(Math.ceil(wait), undefined, { signal });
    signal.throwIfAborted();
    const place = { freeAt: Infinity };
    this.places.push(place);
    try {
      return await request();
    } finally {
      place.freeAt = performance.now() + SECOND_MS;
    }
  }

  private wait(): number {
    const now = performance.now();
    this.places = this.places.filter(({ freeAt }) => freeAt > now);
    const next = Math.min(now + SECOND_MS, ...this.places.map(({ freeAt }) => freeAt));
    return Math.max(this.places.length < this.perSecond ? now : next, this.pausedUntil) - now;
  }

  /** A `Retry-After` holds back every request, not only the refused one. */
  pause(seconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + seconds * SECOND_MS);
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
