import { distinctBy } from "../../domain/collections.js";
import { sha256 } from "../../domain/digest.js";
import type { SourceRecord } from "../../domain/record.js";
import { counted, listed } from "../../domain/text.js";
import type { Context } from "../context.js";
import type { Resolvable } from "../ports/chaining.js";
import type { Haul } from "../ports/intake.js";
import type { Work, WorkName } from "../ports/work-index.js";
import type { News } from "./news.js";
import type { Source } from "./source.js";

/** A paper to resolve. `id` is that of a paper of the library, or of a group of records that are yet to join it. */
export type Target = Omit<Resolvable, "key">;

/** In the order in which they are tried. */
export function namesOf({ source_id, doi, pmid }: Omit<Target, "id" | "resolved">): WorkName[] {
  const names = [
    ["openalex", source_id],
    ["doi", doi],
    ["pmid", pmid],
  ] as const;
  return names.flatMap(([kind, value]) => (value ? { kind, value } : []));
}

export const isPending = (target: Target): boolean => !target.resolved && namesOf(target).length > 0;

export const numbered = (works: readonly SourceRecord[]): Haul["records"] =>
  works.map((record, at) => ({ index: at + 1, record }));

/** Records that only complete papers, and so are never counted as found. */
export function resolveHauls(works: readonly Work[], source: Source): Haul[] {
  if (works.length === 0) return [];
  const identity = sha256(JSON.stringify([source.provenance.source, works.map(({ openalex }) => openalex)]));
  return [{ search: { kind: "resolve", identity, name: "resolve", ...source.provenance }, records: numbered(works) }];
}

/** Each target's whole OpenAlex record, by the target's id. `arriving` are the records that this call is adding. */
export async function resolve(
  targets: readonly Target[],
  arriving: readonly SourceRecord[],
  { source, news, context }: { source: Source; news: News; context: Context },
): Promise<Map<string, Work>> {
  const answers = new Map<string, Work>();
  let open = targets.filter(isPending);
  for (let choice = 0; open.length > 0; choice++) {
    const found = await news.lookUp(open.map((target) => namesOf(target)[choice]));
    for (const target of open) {
      const work = found.get(namesOf(target)[choice].value);
      if (work) answers.set(target.id, work);
    }
    open = open.filter((target) => !answers.has(target.id) && namesOf(target).length > choice + 1);
  }
  if (answers.size === 0) return answers;

  // A mistyped or shared DOI leads to some other work, which must not slip in as a paper that no search found.
  const works = await source.index.withAllAuthors(distinctBy([...answers.values()], ({ openalex }) => openalex));
  const homes = await context.read(({ intake }) => intake.homes([...works, ...arriving]));
  const occupied = new Set(homes.slice(works.length).map(({ group }) => group));
  const fitting = new Map(
    works.flatMap((work, at) =>
      homes[at].paper !== undefined || occupied.has(homes[at].group) ? [[work.openalex, work]] : [],
    ),
  );
  const strangers = works.filter(({ openalex }) => !fitting.has(openalex)).map((work) => work.doi ?? work.openalex);
  if (strangers.length > 0) {
    context.warn(
      `Left out ${counted(strangers.length, "OpenAlex record")} whose title does not fit the paper with that identifier: ` +
        `${listed(strangers)}. If it is the same work, add it with seed --ids and join the two with curate merge.`,
    );
  }
  return new Map(
    [...answers].flatMap(([id, { openalex }]) => (fitting.has(openalex) ? [[id, fitting.get(openalex) as Work]] : [])),
  );
}
