import * as z from "zod";
import { counted, listed } from "../../domain/common/text.js";
import { type OpenAlexId, parseOpenAlexId, workNumber } from "../../domain/records/identifiers.js";
import { emptyRecord, type SourceRecord } from "../../domain/records/record.js";
import type { Context } from "../pipeline/context.js";
import type { CitedWorkChanges } from "../search/ports.js";
import type { Lookup, Work, WorkName } from "./ports.js";
import type { Source } from "./source.js";

/** How many cited works outside the library get a label, unless a flag says otherwise. */
export const LABELLED_WORKS = 500;

export const missingReport = z.object({
  not_found: z.array(z.string()).describe("What the source denied"),
  unchecked: z.int().describe("Missing from a batch, and not looked up singly"),
});

function labelOf({ openalex, doi, title, year, venue, volume, firstPage, authors, retracted }: Work): SourceRecord {
  return {
    ...emptyRecord("openalex"),
    openalex,
    doi,
    title,
    year,
    venue,
    volume,
    firstPage,
    retracted,
    authors: authors.slice(0, 1),
  };
}

/** What a run learns of works besides the papers that it brings: merges, deletions and labels. */
export class CitedWorkUpdates {
  readonly notFound = new Set<string>();
  readonly unchecked = new Set<string>();
  private readonly merged = new Map<OpenAlexId, OpenAlexId>();
  private readonly labels = new Map<OpenAlexId, SourceRecord>();

  constructor(private readonly source: Source) {}

  /** Asks nothing twice that the source has already failed to give. */
  async lookUp(names: readonly WorkName[]): Promise<Lookup["found"]> {
    const { found, notFound, unchecked } = await this.source.index.lookUp(
      names.filter(({ value }) => !this.isMissing(value)),
    );
    for (const value of notFound) this.notFound.add(value);
    for (const value of unchecked) this.unchecked.add(value);
    this.noteMerges([...found].map(([value, work]) => [value, work.openalex]));
    return found;
  }

  noteMerges(pairs: Iterable<readonly [asked: string, answered: OpenAlexId]>): void {
    for (const [asked, survivor] of pairs) {
      const former = parseOpenAlexId(asked);
      if (former && former !== survivor) this.merged.set(former, survivor);
    }
  }

  /** A work that was fetched but does not become a paper is a free label. */
  label(work: Work): void {
    this.labels.set(work.openalex, labelOf(work));
  }

  /** Labels the works outside the library that will be cited most once `arriving` has joined it. Returns how many. */
  async labelMostCited(most: number, arriving: readonly SourceRecord[], context: Context): Promise<number> {
    if (most === 0) return 0;
    const works = arriving.flatMap(({ openalex }) => (openalex ? workNumber(openalex) : []));
    const cited = arriving.flatMap(({ cites }) => cites);
    const bare = await context.read(({ chaining }) => chaining.unlabelled(most, { works, cited }));
    const wanted = bare.filter((id) => !this.isMissing(id) && !this.labels.has(id) && !this.merged.has(id));
    const found = await this.source.index.describe(wanted);
    this.noteMerges([...found].map(([id, work]) => [id, work.openalex]));
    for (const work of found.values()) this.label(work);
    return found.size;
  }

  /** `skipsDenied`: the same command, run again, passes over the OpenAlex ids that this run found denied. */
  warnOfMissing(context: Context, { skipsDenied }: { skipsDenied: boolean }): void {
    const [notFound, unchecked] = [[...this.notFound], [...this.unchecked]];
    if (notFound.length > 0) {
      const where = this.source.isLocal ? "The local works lack" : "OpenAlex does not have";
      context.warn(`${where} ${counted(notFound.length, "work")}: ${listed(notFound, 3)}.`);
    }
    if (unchecked.length > 0) {
      const goesOn = skipsDenied && unchecked.some((value) => parseOpenAlexId(value));
      const advice = goesOn ? "The same command checks the next ones" : "seed --ids checks up to 100 that you name";
      context.warn(
        `${counted(unchecked.length, "work")} missing from OpenAlex's batches went unchecked (${listed(unchecked, 3)}): ` +
          `most such ids were deleted, and one run looks up only 100 singly. ${advice}.`,
      );
    }
  }

  get forLibrary(): CitedWorkChanges {
    // Local works are a part of OpenAlex: what they lack may well exist.
    const denied = this.source.isLocal ? [] : [...this.notFound].flatMap((value) => parseOpenAlexId(value) ?? []);
    return {
      described: [...this.labels.values()],
      merged: [...this.merged].map(([former, survivor]) => ({
        former: workNumber(former),
        survivor: workNumber(survivor),
      })),
      gone: denied.map(workNumber),
    };
  }

  private isMissing(value: string): boolean {
    return this.notFound.has(value) || this.unchecked.has(value);
  }
}
