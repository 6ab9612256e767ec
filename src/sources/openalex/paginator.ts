import { sumBy } from "../../domain/common/collections.js";
import type { Shortfall } from "../../domain/records/shortfall.js";
import type { Work } from "../../service/fetching/ports.js";
import { HttpError } from "../http/http-error.js";
import type { OpenAlexClient } from "./api.js";
import { PAGE_SIZE, PAGING_DEPTH } from "./limits.js";
import type { Page } from "./page.js";
import { buildListRequest, type OpenAlexRequest, type Parameters } from "./request.js";

/** Reads the results of one query page by page: by cursor with an API key, and by page number without one. */
export class Paginator {
  /** The works read so far. They are keyed by id, because a work can come twice if the index changes between pages. */
  readonly works = new Map<string, Work>();
  readonly pages: Page[] = [];
  done = false;
  /** The ids in `pages`. After a restart `works` holds more. */
  private readonly listed = new Set<string>();
  private numbered: boolean;
  private restarted = false;

  constructor(
    private readonly client: OpenAlexClient,
    private readonly parameters: Parameters,
    private readonly kind: "list" | "native" = "list",
  ) {
    // A run that began without a key goes on with numbered pages, to reuse those that it has paid for.
    this.numbered = !client.hasKey || client.isSaved(buildListRequest(parameters, { page: "1" }));
  }

  /** The total number of results, according to the first page. */
  get count(): number {
    return this.pages[0]?.count ?? 0;
  }

  /**
   * Returns whether `rows` results can be fetched. If that takes a cursor and there is a key, paging restarts with a
   * cursor.
   */
  prepareToFetch(rows: number): boolean {
    if (!this.numbered || Math.min(rows, this.count) <= PAGING_DEPTH) return true;
    if (!this.client.hasKey) return false;
    this.numbered = false;
    this.rewind();
    return true;
  }

  /** Fetches the next page and returns those of its works that are new. */
  async next(): Promise<Work[]> {
    const page = await this.nextPage();
    this.pages.push(page);
    const unseen = page.works.filter((work) => this.works.size < this.works.set(work.openalex, work).size);
    const listedBefore = this.listed.size;
    for (const { openalex } of page.works) this.listed.add(openalex);
    const rows = sumBy(this.pages, (one) => one.rows);
    const repeats = this.pages.slice(0, -1).some(({ cursor }) => cursor === page.cursor);
    const last = this.numbered ? this.pages.length * PAGE_SIZE >= PAGING_DEPTH : page.cursor === undefined || repeats;
    // Stop once the total is reached. A full last page is followed by an empty one, which would cost credits.
    // A page with nothing new ends the list too, or a faulty server could be paid for the same page without end.
    this.done = last || this.listed.size === listedBefore || rows >= Math.max(this.count, page.count);
    return unseen;
  }

  /** Fetches pages until there are `rows` works or the list ends. */
  async fetchUntil(rows: number): Promise<this> {
    while (!this.done && this.works.size < rows) await this.next();
    return this;
  }

  /** Set if the list ended before it gave the `wanted` works. OpenAlex may stop a query early and still answer 200. */
  findShortfall(wanted = Infinity): Shortfall | undefined {
    const isShort = this.done && this.works.size < Math.min(this.count, wanted);
    return isShort ? { announced: this.count, received: this.works.size } : undefined;
  }

  private async nextPage(): Promise<Page> {
    try {
      return await this.client.get(this.buildRequest(), { fresh: this.restarted });
    } catch (error) {
      // A saved cursor may have expired. Restart the list once, or every attempt to resume would fail.
      const stale = error instanceof HttpError && error.recovery.remedy === "restart" && this.pages.length > 0;
      if (!stale || this.restarted || this.numbered) throw error;
      this.restarted = true;
      this.rewind();
      return this.nextPage();
    }
  }

  private rewind(): void {
    this.pages.length = 0;
    this.listed.clear();
    this.done = false;
  }

  private buildRequest(): OpenAlexRequest {
    const paging: Parameters = this.numbered
      ? { page: String(this.pages.length + 1) }
      : { cursor: this.pages.at(-1)?.cursor ?? "*" };
    return buildListRequest(this.parameters, paging, this.kind);
  }
}
