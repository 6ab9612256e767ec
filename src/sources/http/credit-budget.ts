import { subcodeError } from "../../domain/common/errors.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { Usage } from "../../service/pipeline/ports.js";

/**
 * What one request cost, and how we know: `reported` by the server, `listed` (the list price, as the reply gave no
 * cost), or `unanswered` (the list price, which may not have been charged, as no reply came).
 */
export type Charge = { credits: number; source: "reported" | "listed" | "unanswered" };

/** Counts a command's requests to one index and their credits, and keeps the credits within `--max-credits`. */
export class CreditBudget {
  requests = 0;
  retries = 0;
  reused = 0;
  /** Whether the whole budget was less than the price of one request. */
  isBelowPrice = false;
  private spent = 0;
  private reserved = 0;
  private readonly chargeSources = new Set<Charge["source"]>();
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly budget = Infinity) {}

  /**
   * Reserves a request's price until `release` is called. If the budget is short, it first waits for the requests in
   * progress, because those that fail cost nothing.
   */
  async reserve(price: number): Promise<void> {
    while (price > 0 && this.spent + this.reserved + price > this.budget) {
      if (this.reserved === 0) throw this.budgetReachedError(price);
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    this.reserved += price;
  }

  private budgetReachedError(price: number): Error {
    this.isBelowPrice = price > this.budget;
    const advice = this.isBelowPrice
      ? `it takes --max-credits ${price} or more to go on`
      : "the same command goes on from the saved replies, and a higher --max-credits lets it go further";
    return subcodeError(
      "BUDGET_REACHED",
      `The next request costs ${formatCount(price, "credit")}, and ${formatNumber(this.spent)} of --max-credits ` +
        `${this.budget} are spent. The library is unchanged; ${advice}.`,
    );
  }

  /** Frees a reservation and records what the request really cost. */
  release(price: number, charge?: Charge): void {
    this.reserved -= price;
    if (charge && (price > 0 || charge.credits > 0)) {
      this.spent += charge.credits;
      this.chargeSources.add(charge.source);
    }
    for (const wake of this.waiting.splice(0)) wake();
  }

  get usage(): Usage {
    const { requests, retries, reused, chargeSources } = this;
    if (chargeSources.size === 1 && chargeSources.has("unanswered")) {
      return { requests, retries, reused, credits: { value: null, quality: "unavailable" } };
    }
    const quality = chargeSources.has("listed") || chargeSources.has("unanswered") ? "estimated" : "reported";
    return { requests, retries, reused, credits: { value: this.spent, quality } };
  }
}
