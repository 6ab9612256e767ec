// Chooses the origins: the papers that `chain` starts from.

import { distinctBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import { openAlexId } from "../../domain/records/identifiers.js";
import type { Work } from "../fetching/ports.js";
import { isPending, type Target } from "../fetching/resolve.js";
import { findLocalWorks } from "../fetching/source.js";
import { findNamedPapers } from "../papers/named-papers.js";
import type { PaperFilter } from "../papers/ports.js";
import type { Context } from "../pipeline/context.js";
import type { LibraryReader } from "../ports.js";
import type { ChainInput } from "./input.js";
import type { Origin } from "./ports.js";

type From = NonNullable<ChainInput["from"]>;
const FILTERS: Record<From, PaperFilter> = {
  seeds: { scope: "seeds" },
  accepted: { status: "accepted" },
  both: { scope: "accepted" },
};

/** `unresolved` are the origins that came from a file, whose OpenAlex records are still to be fetched. */
export type Start = { from: From | "ids"; origins: Origin[]; unresolved: Target[]; warnings: string[] };

type Choice = Pick<Start, "from" | "warnings"> & { keys: number[] };

async function explainNoOrigins(from: From, { papers }: LibraryReader): Promise<string> {
  if (from === "accepted") return "There are no accepted papers to start from. Accept some, or give --from seeds.";
  if ((await papers.count({ isSeed: true })) === 0) return "There are no seeds to start from. Add some with b2g seed.";
  const hasAccepted = (await papers.count(FILTERS.accepted)) > 0;
  const advice = hasAccepted
    ? "Give --from accepted"
    : "Accept a paper, undo a rejection with b2g curate reset, or add other seeds";
  return `Every seed is rejected, and chaining never starts from a rejected paper. ${advice}.`;
}

async function chooseByStatus(asked: From | undefined, library: LibraryReader): Promise<Choice> {
  const from = asked ?? ((await library.papers.count(FILTERS.accepted)) > 0 ? "accepted" : "seeds");
  const keys = (await library.papers.list([], FILTERS[from])).map(({ key }) => key);
  return { from, keys, warnings: keys.length > 0 ? [] : [await explainNoOrigins(from, library)] };
}

async function chooseById(ids: readonly string[], library: LibraryReader): Promise<Choice> {
  const named = await library.papers.list(["curation_status"], {
    keys: (await findNamedPapers(library, ids)).map(({ key }) => key),
  });
  const rejected = named.filter((paper) => paper.curation_status === "rejected").map(({ id }) => id);
  return {
    from: "ids",
    keys: named.filter((paper) => paper.curation_status !== "rejected").map(({ key }) => key),
    warnings:
      rejected.length > 0
        ? [`Chaining never starts from a rejected paper, so it leaves out ${formatList(rejected)}.`]
        : [],
  };
}

export const findStart = (input: ChainInput, context: Context): Promise<Start> =>
  context.read(async (library) => {
    if (input.since && (await library.papers.count()) === 0) {
      throw dataError("--since looks for new citers of the library's papers, and there are none. Seed it first.", {
        fix: ["seed", "--help"],
      });
    }
    const { keys, ...choice } = await (input.ids
      ? chooseById(input.ids, library)
      : chooseByStatus(input.from, library));
    const unresolved = (await library.chaining.listResolvable(keys)).filter(isPending);
    return { ...choice, origins: await library.chaining.origins(keys), unresolved };
  });

export const toOrigin = (work: Work): Origin => ({
  name: work.openalex,
  works: [{ id: work.openalex, citations: work.citedByCount }],
  references: work.cites.map((number) => ({ kind: "openalex", value: openAlexId(number) })),
});

/**
 * Adds a resolved work's id and references to an origin. OpenAlex's reference list, if it has one, replaces the DOIs
 * that a file gave.
 */
export function completeOrigin(origin: Origin, work: Work | undefined): Origin {
  if (!work) return origin;
  const { works, references } = toOrigin(work);
  const kept = origin.references.filter(({ kind }) => kind === "openalex" || references.length === 0);
  return {
    name: origin.name,
    works: distinctBy([...works, ...origin.works], ({ id }) => id),
    references: distinctBy([...references, ...kept], ({ value }) => value),
  };
}

/** Counts the origins that cannot be followed: backward for lack of references, forward for lack of an OpenAlex id. */
export const findDeadEnds = (origins: readonly Origin[]): Record<"backward" | "forward", number> => ({
  backward: origins.filter(({ references }) => references.length === 0).length,
  forward: origins.filter(({ works }) => works.length === 0).length,
});

export function warnOfDeadEnds(
  origins: readonly Origin[],
  directions: { backward: boolean; forward: boolean },
  context: Context,
): void {
  const { backward, forward } = findDeadEnds(origins);
  const of = formatCount(origins.length, "origin");
  if (directions.backward && backward > 0) context.warn(`No references are known for ${backward} of ${of}.`);
  if (directions.forward && forward > 0)
    context.warn(`No OpenAlex record, and so no citer, is known for ${forward} of ${of}.`);
}

/**
 * The ids that OpenAlex reported as not found in earlier runs, to be skipped. Empty with `--refresh` or local works.
 */
export async function readMissingIds(input: ChainInput, context: Context): Promise<ReadonlySet<string>> {
  if (input.refresh || findLocalWorks(input, context)) return new Set();
  return context.read(({ chaining }) => chaining.missingIds());
}
