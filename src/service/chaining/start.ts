// Chooses the origins: the papers that `chain` starts from.

import { distinctBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import { openAlexId } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Target } from "../fetching/resolve.js";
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

/** `targets` are the same papers as `origins`, for resolving them. */
export type Start = { from: From | "ids"; origins: Origin[]; targets: Target[]; warnings: string[] };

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
    const targets = await library.chaining.listResolvable(keys);
    return { ...choice, origins: await library.chaining.origins(keys), targets };
  });

/**
 * Adds a resolved work's id and references to an origin. OpenAlex's reference list, if it has one, replaces the DOIs
 * that a file gave.
 */
export function completeOrigin(origin: Origin, work: SourceRecord | undefined): Origin {
  if (!work?.openalex) return origin;
  const works = [{ id: work.openalex, citations: work.citedByCount }];
  const references = work.cites.map((number) => ({ kind: "openalex" as const, value: openAlexId(number) }));
  const kept = origin.references.filter(({ kind }) => kind === "openalex" || references.length === 0);
  return {
    ...origin,
    works: distinctBy([...works, ...origin.works], ({ id }) => id),
    references: distinctBy([...references, ...kept], ({ value }) => value),
  };
}

/**
 * The ids that OpenAlex reported as not found in earlier runs, to be skipped. Empty with `--refresh` or local works.
 */
export async function readMissingIds(input: ChainInput, context: Context): Promise<ReadonlySet<string>> {
  if (input.refresh || findLocalWorks(input, context)) return new Set();
  return context.read(({ chaining }) => chaining.missingIds());
}
