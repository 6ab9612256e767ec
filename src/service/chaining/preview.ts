import * as z from "zod";
import { distinct, sumBy } from "../../domain/common/collections.js";
import { formatCount } from "../../domain/common/text.js";
import { formatIndexes, listIndexes } from "../fetching/abilities.js";
import { LABELLED_WORKS } from "../fetching/cited-work-updates.js";
import { isPending } from "../fetching/resolve.js";
import { findLocalWorks } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { computeShortlistSize } from "./index-chain.js";
import { type ChainInput, DIRECTIONS, followsDirection, getChainDirection, parseSince } from "./input.js";
import { findStart, readMissingIds } from "./start.js";

export const chainPreview = z.object({
  direction: z.enum(DIRECTIONS),
  origins: z.int(),
  estimated_candidates: z.int().describe("At most, in the first hop"),
  by_direction: z.object({ backward: z.int(), forward: z.int() }).partial(),
  capped_by_max: z.boolean(),
  forward_requires_fetch: z.boolean().describe("Which works cite the origins is known only by asking"),
  forward_from_cited_by: z.boolean().describe("The forward estimate comes from the origins' citation counts"),
  estimated_credits: z.int().describe("For the first hop"),
  warnings: z.array(z.string()),
});

/** Estimates the candidates and credits of the first hop from what the library already knows, without any request. */
export async function previewChain(input: ChainInput, context: Context): Promise<z.output<typeof chainPreview>> {
  const { origins, targets, warnings: startWarnings } = await findStart(input, context);
  const usesOpenAlex = listIndexes(input).includes("openalex");
  const otherIndexes = listIndexes(input).filter((index) => index !== "openalex");
  const unresolved = targets.filter((target) => usesOpenAlex && isPending(target, "openalex"));
  const [backward, forward] = [followsDirection(input, "backward"), followsDirection(input, "forward")];
  const names = backward ? distinct(origins.flatMap(({ references }) => references.map(({ value }) => value))) : [];
  const missingIds = await readMissingIds(input, context);
  const matches = await context.read(({ papers }) => papers.locate(names));
  const outside = names.filter((name, at) => matches[at].length === 0 && !missingIds.has(name)).length;
  const cited = forward ? origins.flatMap(({ works }) => works) : [];
  const limits = {
    most: limitToNumber(input.max_citing),
    since: input.since && parseSince(input.since, context.ports.host.now()),
  };
  const citers = sumBy(cited, ({ citations = 0 }) => Math.min(citations, limits.most));
  const cap = limitToNumber(input.max_candidates);

  const { estimate } = context.ports.workIndexes;
  const credits =
    (await estimate(unresolved.length)) +
    (await estimate(Math.min(outside, computeShortlistSize(cap)), cited, limits)) +
    (await estimate(origins.length > 0 ? LABELLED_WORKS : 0));
  const warnings = [
    ...startWarnings,
    unresolved.length > 0 &&
      `${formatCount(unresolved.length, "origin")} from files will be resolved first, which will add to this estimate.`,
    input.since !== undefined && "The estimate counts citers of every date; --since will leave fewer.",
    otherIndexes.length > 0 &&
      `The estimate comes from the references and citation counts in the library; ${formatIndexes(otherIndexes)} may know others.`,
    input.depth > 1 && "Only the first hop is estimated: the others depend on what it finds.",
  ].filter((warning) => warning !== false);
  for (const warning of warnings) context.warn(warning);
  return {
    direction: getChainDirection(input),
    origins: origins.length,
    estimated_candidates: Math.min(outside + citers, cap),
    by_direction: { ...(backward && { backward: outside }), ...(forward && { forward: citers }) },
    capped_by_max: outside + citers > cap,
    forward_requires_fetch: forward,
    forward_from_cited_by: cited.some(({ citations }) => citations !== undefined),
    estimated_credits: !usesOpenAlex || findLocalWorks(input, context) ? 0 : credits,
    warnings,
  };
}
