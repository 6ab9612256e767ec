import { setTimeout as sleep } from "node:timers/promises";

const SECOND_MS = 1000;

/**
 * Lets at most `perSecond` requests reach the server in any second. We cannot know when a request arrives there, only
 * that it is before the reply. So each request holds a slot until one second after its reply.
 */
export class RateLimiter {
  private slots: { freeAt: number }[] = [];
  private pausedUntil = 0;

  constructor(public perSecond: number) {}

  /** Waits for a free slot, then runs `request`. */
  async use<Result>(signal: AbortSignal, request: () => Promise<Result>): Promise<Result> {
    for (let wait = this.computeDelayMs(); wait > 0; wait = this.computeDelayMs())
      await sleep(Math.ceil(wait), undefined, { signal });
    signal.throwIfAborted();
    const slot = { freeAt: Infinity };
    this.slots.push(slot);
    try {
      return await request();
    } finally {
      slot.freeAt = performance.now() + SECOND_MS;
    }
  }

  private computeDelayMs(): number {
    const now = performance.now();
    this.slots = this.slots.filter(({ freeAt }) => freeAt > now);
    const next = Math.min(now + SECOND_MS, ...this.slots.map(({ freeAt }) => freeAt));
    return Math.max(this.slots.length < this.perSecond ? now : next, this.pausedUntil) - now;
  }

  /** Delays all requests. A `Retry-After` applies to the whole client, not only to the request that got it. */
  pause(seconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + seconds * SECOND_MS);
  }
}
