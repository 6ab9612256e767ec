import * as z from "zod";
import { formatCount, formatList } from "../../domain/common/text.js";
import { type Doi, type OpenAlexId, parseOpenAlexId, workNumber } from "../../domain/records/identifiers.js";
import { emptyRecord, type SourceRecord } from "../../domain/records/record.js";
import type { Context } from "../pipeline/context.js";
import type { CitedWorkChanges } from "../search/ports.js";
import type { WorkIdentifier } from "./ports.js";
import type { Source } from "./source.js";

/** How many cited works outside the library get a label, unless a flag says otherwise. */
export const LABELLED_WORKS = 500;

/** The keys of `data` that report the works that a look-up did not find. */
export const missingReport = z.object({
  not_found: z.array(z.string()).describe("Identifiers that the source does not have"),
  unchecked: z.int().describe("Missing from a batch, and not looked up singly"),
});

/** Reduces a work to its label: the fields needed to name it in a network. */
function toLabel({
  openalex,
  doi,
  title,
  year,
  venue,
  volume,
  firstPage,
  authors,
  retracted,
}: SourceRecord): SourceRecord {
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

/**
 * A record that holds only a work's OpenAlex id and another of its DOIs, such as its preprint's. It joins the work's
 * paper, and stays there when the work's own record is fetched again.
 */
export const toAlias = ({ openalex }: SourceRecord, doi: Doi): SourceRecord => ({
  ...emptyRecord("other"),
  openalex,
  doi,
});

/**
 * The keys of `data` for several indexes. A work counts as missing only if `isFound` says that none of them gave it.
 */
export function uniteMissing(
  all: readonly CitedWorkUpdates[],
  isFound: (value: string) => boolean,
): z.output<typeof missingReport> {
  const unchecked = new Set(all.flatMap((updates) => [...updates.unchecked]).filter((value) => !isFound(value)));
  const notFound = new Set(all.flatMap((updates) => [...updates.notFound]));
  return {
    not_found: [...notFound].filter((value) => !isFound(value) && !unchecked.has(value)),
    unchecked: unchecked.size,
  };
}

/**
 * Collects what a command learns about cited works while it fetches: merged ids, missing ids and labels (author, year
 * and title).
 */
export class CitedWorkUpdates {
  readonly notFound = new Set<string>();
  readonly unchecked = new Set<string>();
  private readonly merged = new Map<OpenAlexId, OpenAlexId>();
  /** For a work that OpenAlex returned under another DOI, the DOIs that were asked for. */
  private readonly otherDois = new Map<OpenAlexId, Set<Doi>>();
  private readonly labels = new Map<OpenAlexId, SourceRecord>();

  constructor(private readonly source: Source) {}

  /**
   * Looks up works and notes the merged and missing ids. Ids that were already missing in this run are not requested
   * again.
   */
  async lookUp(names: readonly WorkIdentifier[]): Promise<Map<string, SourceRecord>> {
    if (names.length === 0) return new Map();
    const { found, notFound, unchecked } = await this.source.index.lookUp(
      names.filter(({ value }) => !this.isMissing(value)),
    );
    for (const value of notFound) this.notFound.add(value);
    for (const value of unchecked) this.unchecked.add(value);
    for (const { kind, value } of names) {
      const { openalex, doi } = found.get(value) ?? {};
      if (openalex) this.noteMerges([[value, openalex]]);
      if (openalex && kind === "doi" && value !== doi)
        this.otherDois.set(openalex, (this.otherDois.get(openalex) ?? new Set<Doi>()).add(value as Doi));
    }
    return found;
  }

  /** The records that let these works be found by the other DOIs under which they were asked for. */
  listAliases(works: readonly SourceRecord[]): SourceRecord[] {
    return works.flatMap((work) =>
      [...((work.openalex && this.otherDois.get(work.openalex)) ?? [])].map((doi) => toAlias(work, doi)),
    );
  }

  /** Notes each OpenAlex id that was answered with a different id, which means that OpenAlex merged the two works. */
  noteMerges(pairs: Iterable<readonly [asked: string, answered: OpenAlexId]>): void {
    for (const [asked, survivor] of pairs) {
      const former = parseOpenAlexId(asked);
      if (former && former !== survivor) this.merged.set(former, survivor);
    }
  }

  /**
   * Keeps the author, year and title of a work that was fetched but not imported, so that networks can name it without
   * another request.
   */
  label(work: SourceRecord): void {
    if (work.openalex) this.labels.set(work.openalex, toLabel(work));
  }

  /**
   * Fetches labels for the works outside the library that will be cited most once the `incoming` records are imported.
   * Returns how many it fetched.
   */
  async labelMostCited(most: number, incoming: readonly SourceRecord[], context: Context): Promise<number> {
    const { index } = this.source;
    if (most === 0 || !index.describe) return 0;
    const works = incoming.flatMap(({ openalex }) => (openalex ? workNumber(openalex) : []));
    const cited = incoming.flatMap(({ cites }) => cites);
    const unlabelled = await context.read(({ chaining }) => chaining.findUnlabelled(most, { works, cited }));
    const wanted = unlabelled.filter((id) => !this.isMissing(id) && !this.labels.has(id) && !this.merged.has(id));
    const found = await index.describe(wanted);
    this.noteMerges([...found].map(([id, work]) => [id, work.openalex]));
    for (const work of found.values()) this.label(work);
    return found.size;
  }

  /**
   * Warns of works that were not found or not checked. `skipsMissing` is true if running the command again skips the
   * OpenAlex ids that this run did not find.
   */
  warnOfMissing(context: Context, { skipsMissing }: { skipsMissing: boolean }): void {
    const [notFound, unchecked] = [[...this.notFound], [...this.unchecked]];
    if (notFound.length > 0) {
      const where = this.source.isLocal ? "The local works lack" : `${this.source.label} does not have`;
      context.warn(`${where} ${formatCount(notFound.length, "work")}: ${formatList(notFound, 3)}.`);
    }
    if (unchecked.length > 0) {
      const canContinue = skipsMissing && unchecked.some((value) => parseOpenAlexId(value));
      const advice = canContinue
        ? "The same command checks the next ones"
        : "seed --ids checks up to 100 that you name";
      context.warn(
        `${formatCount(unchecked.length, "work")} missing from ${this.source.label}'s batches went unchecked (${formatList(unchecked, 3)}): ` +
          `most such ids are not in the index, and one run looks up only 100 singly. ${advice}.`,
      );
    }
  }

  /** The updates in the form that `importRecords` stores. */
  get forLibrary(): CitedWorkChanges {
    // Local works are only a part of OpenAlex, so an id that they lack may still exist.
    const missing = this.source.isLocal ? [] : [...this.notFound].flatMap((value) => parseOpenAlexId(value) ?? []);
    return {
      described: [...this.labels.values()],
      merged: [...this.merged].map(([former, survivor]) => ({
        former: workNumber(former),
        survivor: workNumber(survivor),
      })),
      gone: missing.map(workNumber),
    };
  }

  private isMissing(value: string): boolean {
    return this.notFound.has(value) || this.unchecked.has(value);
  }
}
