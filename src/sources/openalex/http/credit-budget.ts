import { failure } from "../../../domain/common/errors.js";
import { counted, grouped } from "../../../domain/common/text.js";
import type { Usage } from "../../../service/pipeline/ports.js";

/** What one request cost: as the server said, at the list price, or perhaps the list price if no reply came. */
export type Charge = { credits: number; basis: "reported" | "listed" | "unanswered" };

/** Counts requests and credits, and keeps them within the call's budget. */
export class CreditBudget {
  requests = 0;
  retries = 0;
  reused = 0;
  /** Whether the whole budget was too little for one request. */
  isBelowPrice = false;
  private spent = 0;
  private reserved = 0;
  private readonly bases = new Set<Charge["basis"]>();
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly budget = Infinity) {}

  /** Holds the price until `settle`. Requests in flight may yet be refused, which is free, so it waits for them. */
  async reserve(price: number): Promise<void> {
    while (price > 0 && this.spent + this.reserved + price > this.budget) {
      if (this.reserved === 0) throw this.refuse(price);
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    this.reserved += price;
  }

  private refuse(price: number): Error {
    this.isBelowPrice = price > this.budget;
    const advice = this.isBelowPrice
      ? `it takes --max-credits ${price} or more to go on`
      : "the same command goes on from the saved replies, and a higher --max-credits lets it go further";
    return failure(
      "BUDGET_REACHED",
      `The next request costs ${counted(price, "credit")}, and ${grouped(this.spent)} of --max-credits ` +
        `${this.budget} are spent. The library is unchanged; ${advice}.`,
    );
  }

  settle(price: number, charge?: Charge): void {
    this.reserved -= price;
    if (charge && (price > 0 || charge.credits > 0)) {
      this.spent += charge.credits;
      this.bases.add(charge.basis);
    }
    for (const wake of this.waiting.splice(0)) wake();
  }

  get usage(): Usage {
    const { requests, retries, reused, bases } = this;
    if (bases.size === 1 && bases.has("unanswered")) {
      return { requests, retries, reused, credits: { value: null, quality: "unavailable" } };
    }
    const quality = bases.has("listed") || bases.has("unanswered") ? "estimated" : "reported";
    return { requests, retries, reused, credits: { value: this.spent, quality } };
  }
}
