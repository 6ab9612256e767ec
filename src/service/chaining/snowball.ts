import { distinct, distinctBy, groupBy } from "../../domain/common/collections.js";
import { compareText } from "../../domain/common/text.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { Direction } from "../../domain/records/search.js";
import type { CitedWorkUpdates } from "../fetching/cited-work-updates.js";
import type { CiterLimits, Work, WorkIdentifier } from "../fetching/ports.js";
import type { Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { rankCandidates } from "../ranking/rank.js";
import type { Origin } from "./ports.js";
import { toOrigin } from "./start.js";

/**
 * How many references a hop fetches for ranking, given `--max-candidates`. This bounds the cost; those that the origins
 * cite most are fetched.
 */
export const shortlistSize = (cap: number): number => Math.max(10_000, 10 * cap);

type Link = { origin: string; direction: Direction };
type Reached = { work: Work; links: Link[] };
/** A new work that chaining reached, with the links that led to it. */
export type ChainCandidate = Reached & { hop: number };

export type ChainRules = {
  backward: boolean;
  /** Absent if the chain does not go forward. */
  forward: CiterLimits | undefined;
  /** The most candidates to keep in each hop. */
  cap: number;
  /** Ids that OpenAlex reported as not found in earlier runs. */
  missingIds: ReadonlySet<string>;
};

/**
 * Follows references and citations hop by hop, collecting new works and counts for the report. The library is open only
 * between requests.
 */
export class Snowball {
  /** The new works that were kept, by OpenAlex id. */
  readonly candidates = new Map<string, ChainCandidate>();
  /** OpenAlex records for papers that are in the library without one. */
  readonly completions = new Map<string, Work>();
  /** Ids of the library's papers that were reached. */
  readonly inLibrary = new Set<string>();
  /** Ids of the new works that `--max-candidates` left out. */
  readonly leftOut = new Set<string>();
  /** References to works outside the library, and those of them that were fetched. */
  readonly references = { outside: new Set<string>(), fetched: new Set<string>() };
  /** How many origins had their citers requested, and how many of them have more citers than `--max-citing`. */
  readonly cited = { asked: 0, capped: 0 };
  /** The number of links followed. A work counts once for each origin that leads to it. */
  links = 0;
  private readonly visited = new Set<string>();

  constructor(
    private readonly rules: ChainRules,
    private readonly source: Source,
    private readonly updates: CitedWorkUpdates,
    private readonly context: Context,
  ) {}

  async run(start: readonly Origin[], depth: number): Promise<void> {
    let origins = start;
    for (let hop = 1; origins.length > 0; hop++) {
      for (const { name } of origins) this.visited.add(name);
      const citers = await this.followCiters(origins);
      const linked = [...citers, ...(await this.followReferences(origins, citers))];
      const reached = [...groupBy(linked, ({ work }) => work.openalex).values()].map((group) => ({
        work: group[0].work,
        links: group.flatMap(({ links }) => links),
      }));
      const kept = await this.keepBest(await this.keepNew(reached));
      for (const candidate of kept) {
        this.candidates.set(candidate.work.openalex, { ...candidate, hop });
        this.leftOut.delete(candidate.work.openalex);
      }
      origins = hop < depth ? [...kept.map(({ work }) => toOrigin(work)), ...(await this.readReachedOrigins())] : [];
    }
  }

  private async followCiters(origins: readonly Origin[]): Promise<Reached[]> {
    if (!this.rules.forward) return [];
    const cited = distinctBy(
      origins.flatMap(({ works }) => works),
      ({ id }) => id,
    );
    const { byWork, merged } = await this.source.index.citers(cited, this.rules.forward);
    this.updates.noteMerges(merged);
    return origins.flatMap(({ name, works }) => {
      const lists = works.flatMap(({ id }) => byWork.get(id) ?? []);
      if (lists.length > 0) this.cited.asked++;
      if (lists.some(({ truncated }) => truncated)) this.cited.capped++;
      const citers = distinctBy(
        lists.flatMap((list) => list.works),
        ({ openalex }) => openalex,
      );
      const others = citers.filter((citer) => !works.some(({ id }) => id === citer.openalex));
      this.links += others.length;
      return others.map((work): Reached => ({ work, links: [{ origin: name, direction: "forward" }] }));
    });
  }

  /**
   * Fetches the works outside the library that the origins cite. Works already fetched as `citers` are not requested
   * again.
   */
  private async followReferences(origins: readonly Origin[], citers: readonly Reached[]): Promise<Reached[]> {
    if (!this.rules.backward) return [];
    const mentions = origins.flatMap(({ name, works, references }) =>
      references
        .filter(({ value }) => !works.some(({ id }) => id === value))
        .map((reference) => ({ origin: name, reference })),
    );
    this.links += mentions.length;
    const byValue = groupBy(mentions, ({ reference }) => reference.value);
    const fetchedCiters = new Map<string, Work>(citers.map(({ work }) => [work.openalex, work]));
    const wanted: WorkIdentifier[] = [];
    for (const value of await this.keepOutside([...byValue.keys()].filter((value) => !this.candidates.has(value)))) {
      this.references.outside.add(value);
      if (this.rules.missingIds.has(value)) this.updates.notFound.add(value);
      else if (!fetchedCiters.has(value)) wanted.push((byValue.get(value) ?? [])[0].reference);
    }
    const times = ({ value }: WorkIdentifier): number => byValue.get(value)?.length ?? 0;
    wanted.sort((a, b) => times(b) - times(a) || compareText(a.value, b.value));
    for (const { value } of wanted.splice(shortlistSize(this.rules.cap))) this.leftOut.add(value);

    const found = await this.updates.lookUp(wanted);
    return [...byValue].flatMap(([value, mentioned]) => {
      const work = found.get(value) ?? fetchedCiters.get(value);
      if (work && this.references.outside.has(value)) this.references.fetched.add(value);
      return work ? { work, links: mentioned.map(({ origin }): Link => ({ origin, direction: "backward" })) } : [];
    });
  }

  /** Returns the identifiers that match no paper of the library. Papers that do match are added to `inLibrary`. */
  private async keepOutside(names: readonly string[]): Promise<string[]> {
    const matches = await this.context.read(({ papers }) => papers.locate(names));
    for (const { id } of matches.flat()) this.inLibrary.add(id);
    return names.filter((_, at) => matches[at].length === 0);
  }

  /**
   * Keeps the works that are new to the library. A paper from a file may have no OpenAlex id, so works are also matched
   * as duplicates, as on import.
   */
  private async keepNew(reached: readonly Reached[]): Promise<Reached[]> {
    const unseen = reached.filter(({ work }) => !this.candidates.has(work.openalex));
    const unknown = new Set(await this.keepOutside(unseen.map(({ work }) => work.openalex)));
    const notFoundById = unseen.filter(({ work }) => unknown.has(work.openalex));
    const matches = await this.context.read(({ search }) => search.findMatches(notFoundById.map(({ work }) => work)));
    return notFoundById.filter(({ work }, at) => {
      const [paper] = matches[at].papers;
      if (paper === undefined) return true;
      this.inLibrary.add(paper);
      this.completions.set(work.openalex, work);
      return false;
    });
  }

  /**
   * Keeps the most relevant candidates, up to the cap. The others are counted as left out, and their labels are kept.
   */
  private async keepBest(reached: readonly Reached[]): Promise<Reached[]> {
    const inIdOrder = reached.toSorted((a, b) => workNumber(a.work.openalex) - workNumber(b.work.openalex));
    if (inIdOrder.length <= this.rules.cap) return inIdOrder;
    const others = [...this.completions.values(), ...[...this.candidates.values()].map(({ work }) => work)];
    const relevance = await this.context.read((library) =>
      rankCandidates(library, [...inIdOrder.map(({ work }) => work), ...others]),
    );
    const ranked = inIdOrder
      .map((candidate, at) => ({ candidate, score: relevance[at] }))
      .sort((a, b) => b.score - a.score || b.candidate.links.length - a.candidate.links.length)
      .map(({ candidate }) => candidate);
    for (const { work } of ranked.splice(this.rules.cap)) {
      this.leftOut.add(work.openalex);
      this.updates.label(work);
    }
    return ranked;
  }

  /**
   * The library's papers that were reached but not yet followed. The next hop starts from them too, unless they are
   * rejected.
   */
  private readReachedOrigins(): Promise<Origin[]> {
    const ids = distinct(this.inLibrary).filter((id) => !this.visited.has(id));
    return this.context.read(async ({ papers, chaining }) =>
      chaining.origins((await papers.list([], { ids, scope: "all" })).map(({ key }) => key)),
    );
  }
}
