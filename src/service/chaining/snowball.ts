import { distinct, distinctBy, groupBy } from "../../domain/common/collections.js";
import { compareText } from "../../domain/common/text.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { Direction } from "../../domain/records/search.js";
import type { CitedWorkUpdates } from "../fetching/cited-work-updates.js";
import type { CiterLimits, Work, WorkName } from "../fetching/ports.js";
import type { Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { rankCandidates } from "../ranking/rank.js";
import type { Origin } from "./ports.js";
import { originOf } from "./start.js";

/** A cap also bounds the cost: only so many references, the most cited by the origins, are fetched to be ranked. */
export const shortlistFor = (cap: number): number => Math.max(10_000, 10 * cap);

type Link = { origin: string; direction: Direction };
type Reached = { work: Work; links: Link[] };
export type ChainCandidate = Reached & { hop: number };

export type ChainRules = {
  backward: boolean;
  /** Absent if the chain does not go forward. */
  forward: CiterLimits | undefined;
  cap: number;
  /** Ids that OpenAlex denied in earlier runs. */
  gone: ReadonlySet<string>;
};

/** Follows citations hop by hop, and keeps count of all that it meets. The library is open only between requests. */
export class Snowball {
  readonly finds = new Map<string, ChainCandidate>();
  /** OpenAlex records of papers that the library held without them. */
  readonly completions = new Map<string, Work>();
  /** Ids of the library's papers that were reached. */
  readonly held = new Set<string>();
  /** New works that a cap left out. */
  readonly leftOut = new Set<string>();
  /** References to works outside the library, and those of them that were fetched. */
  readonly references = { outside: new Set<string>(), fetched: new Set<string>() };
  /** Origins whose citers were asked for, and those that have more than were taken. */
  readonly cited = { asked: 0, capped: 0 };
  /** Every link followed, so counting a work once for each origin that leads to it. */
  links = 0;
  private readonly visited = new Set<string>();

  constructor(
    private readonly rules: ChainRules,
    private readonly source: Source,
    private readonly news: CitedWorkUpdates,
    private readonly context: Context,
  ) {}

  async roll(start: readonly Origin[], depth: number): Promise<void> {
    let origins = start;
    for (let hop = 1; origins.length > 0; hop++) {
      for (const { name } of origins) this.visited.add(name);
      const citers = await this.citersOf(origins);
      const met = [...citers, ...(await this.referencesOf(origins, citers))];
      const reached = [...groupBy(met, ({ work }) => work.openalex).values()].map((group) => ({
        work: group[0].work,
        links: group.flatMap(({ links }) => links),
      }));
      const kept = await this.best(await this.newAmong(reached));
      for (const find of kept) {
        this.finds.set(find.work.openalex, { ...find, hop });
        this.leftOut.delete(find.work.openalex);
      }
      origins = hop < depth ? [...kept.map(({ work }) => originOf(work)), ...(await this.heldOrigins())] : [];
    }
  }

  private async citersOf(origins: readonly Origin[]): Promise<Reached[]> {
    if (!this.rules.forward) return [];
    const cited = distinctBy(
      origins.flatMap(({ works }) => works),
      ({ id }) => id,
    );
    const { byWork, merged } = await this.source.index.citers(cited, this.rules.forward);
    this.news.noteMerges(merged);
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

  private async referencesOf(origins: readonly Origin[], citers: readonly Reached[]): Promise<Reached[]> {
    if (!this.rules.backward) return [];
    const mentions = origins.flatMap(({ name, works, references }) =>
      references
        .filter(({ value }) => !works.some(({ id }) => id === value))
        .map((reference) => ({ origin: name, reference })),
    );
    this.links += mentions.length;
    const byValue = groupBy(mentions, ({ reference }) => reference.value);
    const atHand = new Map<string, Work>(citers.map(({ work }) => [work.openalex, work]));
    const wanted: WorkName[] = [];
    for (const value of await this.outside([...byValue.keys()].filter((value) => !this.finds.has(value)))) {
      this.references.outside.add(value);
      if (this.rules.gone.has(value)) this.news.notFound.add(value);
      else if (!atHand.has(value)) wanted.push((byValue.get(value) ?? [])[0].reference);
    }
    const times = ({ value }: WorkName): number => byValue.get(value)?.length ?? 0;
    wanted.sort((a, b) => times(b) - times(a) || compareText(a.value, b.value));
    for (const { value } of wanted.splice(shortlistFor(this.rules.cap))) this.leftOut.add(value);

    const found = await this.news.lookUp(wanted);
    return [...byValue].flatMap(([value, mentioned]) => {
      const work = found.get(value) ?? atHand.get(value);
      if (work && this.references.outside.has(value)) this.references.fetched.add(value);
      return work ? { work, links: mentioned.map(({ origin }): Link => ({ origin, direction: "backward" })) } : [];
    });
  }

  /** The names that fit no paper of the library. The papers that the others fit are noted. */
  private async outside(names: readonly string[]): Promise<string[]> {
    const matches = await this.context.read(({ papers }) => papers.locate(names));
    for (const { id } of matches.flat()) this.held.add(id);
    return names.filter((_, at) => matches[at].length === 0);
  }

  /** A paper from a file may lack the OpenAlex id by which it is found, so records are matched as an import would. */
  private async newAmong(reached: readonly Reached[]): Promise<Reached[]> {
    const unseen = reached.filter(({ work }) => !this.finds.has(work.openalex));
    const unknown = new Set(await this.outside(unseen.map(({ work }) => work.openalex)));
    const strangers = unseen.filter(({ work }) => unknown.has(work.openalex));
    const homes = await this.context.read(({ search: intake }) =>
      intake.findMatches(strangers.map(({ work }) => work)),
    );
    return strangers.filter(({ work }, at) => {
      const [paper] = homes[at].papers;
      if (paper === undefined) return true;
      this.held.add(paper);
      this.completions.set(work.openalex, work);
      return false;
    });
  }

  private async best(candidates: readonly Reached[]): Promise<Reached[]> {
    const inIdOrder = candidates.toSorted((a, b) => workNumber(a.work.openalex) - workNumber(b.work.openalex));
    if (inIdOrder.length <= this.rules.cap) return inIdOrder;
    const others = [...this.completions.values(), ...[...this.finds.values()].map(({ work }) => work)];
    const scents = await this.context.read((library) =>
      rankCandidates(library, [...inIdOrder.map(({ work }) => work), ...others]),
    );
    const ranked = inIdOrder
      .map((candidate, at) => ({ candidate, scent: scents[at] }))
      .sort((a, b) => b.scent - a.scent || b.candidate.links.length - a.candidate.links.length)
      .map(({ candidate }) => candidate);
    for (const { work } of ranked.splice(this.rules.cap)) {
      this.leftOut.add(work.openalex);
      this.news.label(work);
    }
    return ranked;
  }

  /** A further hop also passes through the papers that were in the library already, unless they are rejected. */
  private heldOrigins(): Promise<Origin[]> {
    const ids = distinct(this.held).filter((id) => !this.visited.has(id));
    return this.context.read(async ({ papers, chaining }) =>
      chaining.origins((await papers.list([], { ids, scope: "all" })).map(({ key }) => key)),
    );
  }
}
