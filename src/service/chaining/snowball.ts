import { distinct, groupBy, sumBy } from "../../domain/common/collections.js";
import type { Context } from "../pipeline/context.js";
import { rankCandidates } from "../ranking/rank.js";
import type { IndexChain, IndexOrigin, Reached } from "./index-chain.js";
import type { Origin } from "./ports.js";

/** One work, as each index that reached it gave it. */
type Find = (Reached & { chain: IndexChain })[];

/**
 * Follows references and citations hop by hop in every index, and unites what they find. The library is open only between
 * requests.
 */
export class Snowball {
  /** The distinct new works that were kept. */
  readonly kept: Find[] = [];
  private readonly visited = new Set<string>();

  constructor(
    readonly chains: readonly IndexChain[],
    private readonly cap: number,
    private readonly context: Context,
  ) {}

  /** The distinct values that the indexes have together. */
  unite(select: (chain: IndexChain) => Iterable<string>): string[] {
    return distinct(this.chains.flatMap((chain) => [...select(chain)]));
  }

  /** `start` has the origins as each of `chains` knows them. */
  async run(start: readonly (readonly IndexOrigin[])[], depth: number): Promise<void> {
    let origins = start;
    for (let hop = 1; origins[0].length > 0; hop++) {
      for (const { name } of origins[0]) this.visited.add(name);
      let reached: Find = [];
      for (const [at, chain] of this.chains.entries())
        reached = reached.concat((await chain.findNew(origins[at])).map((one) => ({ ...one, chain })));
      const { fresh, foundAgain } = await this.groupCopies(reached);
      const best = await this.keepBest(fresh);
      for (const { chain, ...candidate } of [...best.flat(), ...foundAgain]) {
        chain.candidates.set(candidate.name, { ...candidate, hop });
        chain.leftOut.delete(candidate.name);
      }
      for (const find of best) this.kept.push(find);
      if (hop === depth) return;
      origins = await this.chooseNextOrigins(best);
    }
  }

  /** Groups the records of one work. `foundAgain` are those of works that another index gave in an earlier hop. */
  private async groupCopies(reached: Find): Promise<{ fresh: Find[]; foundAgain: Find }> {
    if (this.chains.length === 1) return { fresh: reached.map((one) => [one]), foundAgain: [] };
    const records = [...reached, ...this.kept.flat()].map(({ work }) => work);
    const matches = await this.context.read(({ search }) => search.findMatches(records));
    const earlier = new Set(matches.slice(reached.length).map(({ group }) => group));
    const groups = [...groupBy(reached.keys(), (at) => matches[at].group)];
    const select = (wasFound: boolean): Find[] =>
      groups.filter(([group]) => earlier.has(group) === wasFound).map(([, places]) => places.map((at) => reached[at]));
    return { fresh: select(false), foundAgain: select(true).flat() };
  }

  /** Keeps the most relevant works, up to the cap. The others are counted as left out, and their labels are kept. */
  private async keepBest(finds: readonly Find[]): Promise<Find[]> {
    if (finds.length <= this.cap) return [...finds];
    const others = [
      ...this.chains.flatMap(({ completions }) => [...completions.values()]),
      ...this.kept.map(([{ work }]) => work),
    ];
    // Only OpenAlex's record has the references by which the ranking links a work to the library.
    const works = finds.map((find) => (find.find(({ work }) => work.openalex) ?? find[0]).work);
    const relevance = await this.context.read((library) => rankCandidates(library, [...works, ...others]));
    const ranked = finds
      .map((find, at) => ({ find, score: relevance[at], links: sumBy(find, ({ links }) => links.length) }))
      .sort((a, b) => b.score - a.score || b.links - a.links)
      .map(({ find }) => find);
    for (const find of ranked.splice(this.cap)) {
      for (const { chain, name, work } of find) {
        chain.leftOut.set(name, find[0].name);
        chain.updates.label(work);
      }
    }
    return ranked;
  }

  /** The next hop starts from the new works, and from the library's papers that were reached and are not rejected. */
  private async chooseNextOrigins(finds: readonly Find[]): Promise<IndexOrigin[][]> {
    const found = finds.map((find): Origin => {
      const { name } = find[0];
      for (const { chain, work } of find) chain.originRecords.set(name, work);
      const pick = (id: "doi" | "pmid"): string | null => find.map(({ work }) => work[id]).find(Boolean) ?? null;
      return { name, doi: pick("doi"), pmid: pick("pmid"), works: [], references: [] };
    });
    const ids = this.unite(({ inLibrary }) => inLibrary).filter((id) => !this.visited.has(id));
    const known = await this.context.read(async ({ papers, chaining }) =>
      chaining.origins((await papers.list([], { ids, scope: "all" })).map(({ key }) => key)),
    );
    const origins: IndexOrigin[][] = [];
    for (const chain of this.chains) {
      await chain.lookUpOrigins(chain.source.name === "openalex" ? found : [...found, ...known]);
      origins.push(await chain.describeOrigins([...found, ...known]));
    }
    return origins;
  }
}
