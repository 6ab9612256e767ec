import { grouped } from "../../domain/common/text.js";
import type { Work } from "../../service/fetching/ports.js";
import type { Client } from "./http/client.js";
import { HttpError } from "./http/http-error.js";
import type { Page } from "./http/page.js";
import { COMPLETE_SHARE, PAGE_SIZE, PAGING_DEPTH } from "./limits.js";
import { listRequest, type Parameters, type Request } from "./request.js";

/** One list, read page by page: by cursor with a key, by number without. */
export class Paginator {
  /** By id, as a changing index may repeat a row. */
  readonly works = new Map<string, Work>();
  readonly pages: Page[] = [];
  done = false;
  private numbered: boolean;
  private restarted = false;

  constructor(
    private readonly client: Client,
    private readonly parameters: Parameters,
    private readonly kind: "list" | "native" = "list",
  ) {
    // A run that began without a key keeps the pages that it has paid for.
    this.numbered = !client.hasKey || client.isSaved(listRequest(parameters, { page: "1" }));
  }

  /** As the first page announced it. */
  get count(): number {
    return this.pages[0]?.count ?? 0;
  }

  /** Whether `rows` results can be had at all. If only a cursor gets so far, the walk starts again with one. */
  reaches(rows: number): boolean {
    if (!this.numbered || Math.min(rows, this.count) <= PAGING_DEPTH) return true;
    if (!this.client.hasKey) return false;
    this.numbered = false;
    this.rewind();
    return true;
  }

  /** The works of the next page that were not seen before. */
  async next(): Promise<Work[]> {
    const page = await this.nextPage();
    this.pages.push(page);
    const unseen = page.works.filter((work) => this.works.size < this.works.set(work.openalex, work).size);
    const rows = this.pages.reduce((sum, { rows }) => sum + rows, 0);
    const repeats = this.pages.slice(0, -1).some(({ cursor }) => cursor === page.cursor);
    const last = this.numbered ? this.pages.length * PAGE_SIZE >= PAGING_DEPTH : page.cursor === undefined || repeats;
    // Stopping at the count saves the paid, empty page that follows a full last one.
    this.done = last || page.rows === 0 || rows >= Math.max(this.count, page.count);
    return unseen;
  }

  async until(rows: number): Promise<this> {
    while (!this.done && this.works.size < rows) await this.next();
    return this;
  }

  /** The engine may stop a query early and still answer 200. */
  get shortfall(): string | undefined {
    if (!this.done || this.works.size >= this.count * COMPLETE_SHARE) return undefined;
    const [announced, sent] = [this.count, this.works.size].map(grouped);
    return `OpenAlex announced ${announced} works for a query and sent ${sent}. Run it again with --refresh to check.`;
  }

  private async nextPage(): Promise<Page> {
    try {
      return await this.client.get(this.request(), { fresh: this.restarted });
    } catch (error) {
      // A saved cursor may have gone stale, and would otherwise fail every attempt to resume.
      const stale = error instanceof HttpError && error.plan.remedy === "restart" && this.pages.length > 0;
      if (!stale || this.restarted || this.numbered) throw error;
      this.restarted = true;
      this.rewind();
      return this.nextPage();
    }
  }

  private rewind(): void {
    this.pages.length = 0;
    this.done = false;
  }

  private request(): Request {
    const paging: Parameters = this.numbered
      ? { page: String(this.pages.length + 1) }
      : { cursor: this.pages.at(-1)?.cursor ?? "*" };
    return listRequest(this.parameters, paging, this.kind);
  }
}
