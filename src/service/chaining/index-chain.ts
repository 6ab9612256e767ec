import { distinctBy, groupBy } from "../../domain/common/collections.js";
import { compareText } from "../../domain/common/text.js";
import { can } from "../../domain/records/indexes.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Direction } from "../../domain/records/search.js";
import { CitedWorkUpdates } from "../fetching/cited-work-updates.js";
import type { CiterLimits, CiterList, WorkIdentifier } from "../fetching/ports.js";
import { listIdentifiers } from "../fetching/resolve.js";
import { nameWork, type Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { Origin } from "./ports.js";
import { completeOrigin } from "./start.js";

/**
 * How many references a hop fetches for ranking, given `--max-candidates`. This bounds the cost; those that the origins
 * cite most are fetched.
 */
export const computeShortlistSize = (cap: number): number => Math.max(10_000, 10 * cap);

type Link = { origin: string; direction: Direction };
/** `name` is the work's identifier in the index that gave it. */
export type Reached = { name: string; work: SourceRecord; links: Link[] };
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

/** An origin as one index knows it. `ids` are its own identifiers there, and are empty if the index lacks it. */
export type IndexOrigin = Origin & { ids: string[]; record?: SourceRecord };

/** One index's part of a chain: it follows that index's links, and keeps the counts for its report. */
export class IndexChain {
  readonly updates: CitedWorkUpdates;
  readonly rules: ChainRules;
  /** This index's record of each origin for which one was fetched, by the origin's name. */
  readonly originRecords = new Map<string, SourceRecord>();
  /** The new works that were kept, by name. */
  readonly candidates = new Map<string, ChainCandidate>();
  /** This index's records for papers that are in the library without one. */
  readonly completions = new Map<string, SourceRecord>();
  /** Ids of the library's papers that were reached. */
  readonly inLibrary = new Set<string>();
  /** The new works that `--max-candidates` left out, each with a name that is the same in every index. */
  readonly leftOut = new Map<string, string>();
  /** References to works outside the library, and those of them that were fetched. */
  readonly references = { outside: new Set<string>(), fetched: new Set<string>() };
  /** The origins whose citers were requested, and those of them that have more citers than `--max-citing`. */
  readonly cited = { asked: new Set<string>(), capped: new Set<string>() };
  /** The number of links followed. A work counts once for each origin that leads to it. */
  links = 0;

  constructor(
    readonly source: Source,
    rules: ChainRules,
    private readonly context: Context,
  ) {
    this.updates = new CitedWorkUpdates(source);
    this.rules = { ...rules, forward: can(source.name, "forward") ? rules.forward : undefined };
  }

  /** Fetches this index's records of origins that another index found, or that the chain reached in the library. */
  async lookUpOrigins(origins: readonly Origin[]): Promise<void> {
    const wanted = origins
      .filter(({ name }) => !this.originRecords.has(name))
      .flatMap((origin) =>
        listIdentifiers({ ...origin, source_id: null }, this.source.name)
          .slice(0, 1)
          .map((id) => ({ origin, id })),
      );
    const found = await this.updates.lookUp(wanted.map(({ id }) => id));
    for (const { origin, id } of wanted) {
      const work = found.get(id.value);
      if (work) this.originRecords.set(origin.name, work);
    }
  }

  /** The library keeps OpenAlex's ids and links. Any other index is asked for its own. */
  async describeOrigins(origins: readonly Origin[]): Promise<IndexOrigin[]> {
    const { index } = this.source;
    if (!index.listReferences) {
      const completed = origins.map((origin) => completeOrigin(origin, this.originRecords.get(origin.name)));
      return completed.map((origin) => ({ ...origin, ids: origin.works.map(({ id }) => id) }));
    }
    const records = origins.flatMap(({ name }) => this.originRecords.get(name) ?? []);
    const lists = this.rules.backward ? await index.listReferences(records) : [];
    const referencesOf = new Map(records.map((record, at) => [record, lists[at]]));
    return origins.map((origin) => {
      const record = this.originRecords.get(origin.name);
      const references = distinctBy((record && referencesOf.get(record)) ?? [], ({ value }) => value);
      return { ...origin, record, references, ids: record ? [nameWork(record, this.source)] : [] };
    });
  }

  /** The works one step from the origins that are new to the library and to this chain, in the order of their names. */
  async findNew(origins: readonly IndexOrigin[]): Promise<Reached[]> {
    const citers = await this.followCiters(origins);
    const linked = [...citers, ...(await this.followReferences(origins, citers))];
    const reached = [...groupBy(linked, ({ name }) => name).values()].map((group) => ({
      ...group[0],
      links: group.flatMap(({ links }) => links),
    }));
    // Comparing lengths first sorts numeric ids as numbers.
    return (await this.keepNew(reached)).sort((a, b) => a.name.length - b.name.length || compareText(a.name, b.name));
  }

  /** For each origin, a list of citers for each of its records in the index. */
  private async fetchCiters(
    origins: readonly IndexOrigin[],
    limits: CiterLimits,
  ): Promise<CiterList<SourceRecord>[][]> {
    const { index } = this.source;
    if (index.citers) {
      const cited = distinctBy(
        origins.flatMap(({ works }) => works),
        ({ id }) => id,
      );
      const { byWork, merged } = await index.citers(cited, limits);
      this.updates.noteMerges(merged);
      return origins.map(({ works }) => works.flatMap(({ id }) => byWork.get(id) ?? []));
    }
    const records = origins.flatMap(({ record }) => record ?? []);
    const lists = (await index.listCiters?.(records, limits)) ?? [];
    const byRecord = new Map(records.map((record, at) => [record, lists[at]]));
    return origins.map(({ record }) => [record && byRecord.get(record)].filter((list) => list !== undefined));
  }

  private async followCiters(origins: readonly IndexOrigin[]): Promise<Reached[]> {
    if (!this.rules.forward) return [];
    const lists = await this.fetchCiters(origins, this.rules.forward);
    return origins.flatMap(({ name: origin, ids }, at) => {
      if (lists[at].length > 0) this.cited.asked.add(origin);
      if (lists[at].some(({ truncated }) => truncated)) this.cited.capped.add(origin);
      const citers = lists[at]
        .flatMap(({ works }) => works)
        .map((work) => this.toReached(work, [{ origin, direction: "forward" }]));
      const others = distinctBy(citers, ({ name }) => name).filter(({ name }) => !ids.includes(name));
      this.links += others.length;
      return others;
    });
  }

  private toReached(work: SourceRecord, links: Link[]): Reached {
    return { name: nameWork(work, this.source), work, links };
  }

  /**
   * Fetches the works outside the library that the origins cite. Works already fetched as `citers` are not requested
   * again.
   */
  private async followReferences(origins: readonly IndexOrigin[], citers: readonly Reached[]): Promise<Reached[]> {
    if (!this.rules.backward) return [];
    const mentions = origins.flatMap(({ name, ids, references }) =>
      references.filter(({ value }) => !ids.includes(value)).map((reference) => ({ origin: name, reference })),
    );
    this.links += mentions.length;
    const byValue = groupBy(mentions, ({ reference }) => reference.value);
    const fetchedCiters = new Map(citers.map(({ name, work }) => [name, work]));
    const wanted: WorkIdentifier[] = [];
    for (const value of await this.keepOutside([...byValue.keys()].filter((value) => !this.candidates.has(value)))) {
      this.references.outside.add(value);
      if (this.rules.missingIds.has(value)) this.updates.notFound.add(value);
      else if (!fetchedCiters.has(value)) wanted.push((byValue.get(value) ?? [])[0].reference);
    }
    const times = ({ value }: WorkIdentifier): number => byValue.get(value)?.length ?? 0;
    wanted.sort((a, b) => times(b) - times(a) || compareText(a.value, b.value));
    for (const { value } of wanted.splice(computeShortlistSize(this.rules.cap))) this.leftOut.set(value, value);

    const found = await this.updates.lookUp(wanted);
    return [...byValue].flatMap(([value, mentioned]) => {
      const work = found.get(value) ?? fetchedCiters.get(value);
      if (work && this.references.outside.has(value)) this.references.fetched.add(value);
      return work
        ? this.toReached(
            work,
            mentioned.map(({ origin }) => ({ origin, direction: "backward" })),
          )
        : [];
    });
  }

  /** Returns the identifiers that match no paper of the library. Papers that do match are added to `inLibrary`. */
  private async keepOutside(names: readonly string[]): Promise<string[]> {
    const matches = await this.context.read(({ papers }) => papers.locate(names));
    for (const { id } of matches.flat()) this.inLibrary.add(id);
    return names.filter((_, at) => matches[at].length === 0);
  }

  /**
   * Keeps the works that are new to the library. A paper from a file may lack this index's id, so works are also
   * matched as duplicates, as on import.
   */
  private async keepNew(reached: readonly Reached[]): Promise<Reached[]> {
    const unseen = reached.filter(({ name }) => !this.candidates.has(name));
    const unknown = new Set(await this.keepOutside(unseen.map(({ name }) => name)));
    const notFoundById = unseen.filter(({ name }) => unknown.has(name));
    const matches = await this.context.read(({ search }) => search.findMatches(notFoundById.map(({ work }) => work)));
    return notFoundById.filter(({ name, work }, at) => {
      const [paper] = matches[at].papers;
      if (paper === undefined) return true;
      this.inLibrary.add(paper);
      this.completions.set(name, work);
      return false;
    });
  }
}
