import { distinct, groupBy, sumBy } from "../../domain/common/collections.js";
import type { Context } from "../pipeline/context.js";
import { rankCandidates } from "../ranking/rank.js";
import type { IndexChain, IndexOrigin, Reached } from "./index-chain.js";
import type { Origin } from "./ports.js";

/** A work as one index gave it. */
type Copy = Reached & { chain: IndexChain };
/** One work, as each index that reached it gave it. */
type Copies = Copy[];

/**
 * Follows references and citations hop by hop in every index, and unites what they find. The library is open only
 * between requests.
 */
export class Snowball {
  /** The distinct new works that were kept. */
  readonly kept: Copies[] = [];
  private readonly visited = new Set<string>();

  constructor(
    readonly chains: readonly IndexChain[],
    private readonly cap: number,
    private readonly context: Context,
  ) {}

  /** The distinct values that the indexes have together. */
  listDistinct(select: (chain: IndexChain) => Iterable<string>): string[] {
    return distinct(this.chains.flatMap((chain) => [...select(chain)]));
  }

  /** `start` has the origins as each of `chains` knows them. */
  async run(start: readonly (readonly IndexOrigin[])[], depth: number): Promise<void> {
    let origins = start;
    for (let hop = 1; origins[0].length > 0; hop++) {
      for (const { name } of origins[0]) this.visited.add(name);
      let reached: Copy[] = [];
      for (const [at, chain] of this.chains.entries())
        reached = reached.concat((await chain.findNew(origins[at])).map((one) => ({ ...one, chain })));
      const { fresh, foundAgain } = await this.groupCopies(reached);
      const best = await this.keepBest(fresh);
      for (const { chain, ...candidate } of [...best.flat(), ...foundAgain]) {
        chain.candidates.set(candidate.name, { ...candidate, hop });
        chain.leftOut.delete(candidate.name);
      }
      for (const copies of best) this.kept.push(copies);
      if (hop === depth) return;
      origins = await this.chooseNextOrigins(best);
    }
  }

  /** Groups the records of one work. `foundAgain` are those of works that another index gave in an earlier hop. */
  private async groupCopies(reached: Copy[]): Promise<{ fresh: Copies[]; foundAgain: Copy[] }> {
    if (this.chains.length === 1) return { fresh: reached.map((one) => [one]), foundAgain: [] };
    const records = [...reached, ...this.kept.flat()].map(({ work }) => work);
    const matches = await this.context.read(({ search }) => search.findMatches(records));
    const earlier = new Set(matches.slice(reached.length).map(({ group }) => group));
    const groups = [...groupBy(reached.keys(), (at) => matches[at].group)];
    const select = (wasFound: boolean): Copies[] =>
      groups
        .filter(([group]) => earlier.has(group) === wasFound)
        .map(([, positions]) => positions.map((at) => reached[at]));
    return { fresh: select(false), foundAgain: select(true).flat() };
  }

  /** Keeps the most relevant works, up to the cap. The others are counted as left out, and their labels are kept. */
  private async keepBest(newWorks: readonly Copies[]): Promise<Copies[]> {
    if (newWorks.length <= this.cap) return [...newWorks];
    const others = [
      ...this.chains.flatMap(({ completions }) => [...completions.values()]),
      ...this.kept.map(([{ work }]) => work),
    ];
    // Only OpenAlex's record has the references by which the ranking links a work to the library.
    const works = newWorks.map((copies) => (copies.find(({ work }) => work.openalex) ?? copies[0]).work);
    const relevance = await this.context.read((library) => rankCandidates(library, [...works, ...others]));
    const ranked = newWorks
      .map((copies, at) => ({ copies, score: relevance[at], links: sumBy(copies, ({ links }) => links.length) }))
      .sort((a, b) => b.score - a.score || b.links - a.links)
      .map(({ copies }) => copies);
    for (const copies of ranked.splice(this.cap)) {
      for (const { chain, name, work } of copies) {
        chain.leftOut.set(name, copies[0].name);
        chain.updates.label(work);
      }
    }
    return ranked;
  }

  /** The next hop starts from the new works, and from the library's papers that were reached and are not rejected. */
  private async chooseNextOrigins(newWorks: readonly Copies[]): Promise<IndexOrigin[][]> {
    const found = newWorks.map((copies): Origin => {
      const { name } = copies[0];
      for (const { chain, work } of copies) chain.originRecords.set(name, work);
      const pick = (id: "doi" | "pmid"): string | null => copies.map(({ work }) => work[id]).find(Boolean) ?? null;
      return { name, doi: pick("doi"), pmid: pick("pmid"), works: [], references: [] };
    });
    const ids = this.listDistinct(({ inLibrary }) => inLibrary).filter((id) => !this.visited.has(id));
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
