// Turns `seed --equation` or `seed --spec` into the query to send.

import * as z from "zod";
import { dataError, usageError } from "../../domain/common/errors.js";
import { listIndexes } from "../fetching/abilities.js";
import type { SearchPlan, SearchQuery } from "../fetching/ports.js";
import { findLocalWorks } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { DEFAULTS, listGivenFlags, SEARCH_FLAGS, type SeedInput, seedInput } from "./input.js";

const { min_year, max_year, max_results } = seedInput.shape;
const specFile = z.object({
  equation: z.strictObject({
    query: z.string(),
    exclude: z.array(z.coerce.string()).nullish(),
    max_results: max_results.nullable(),
    native: z.boolean().nullish(),
    min_year: min_year.nullable(),
    max_year: max_year.nullable(),
  }),
});
type Spec = z.output<typeof specFile>["equation"];

async function readSpec(path: string, input: SeedInput, context: Context): Promise<Spec> {
  const ignored = listGivenFlags(input, SEARCH_FLAGS);
  if (ignored.length > 0) context.warn(`With --spec the file decides, so this is ignored: ${ignored.join(", ")}.`);
  const result = specFile.safeParse(await context.ports.inputFiles.readYaml(context.ports.host.resolvePath(path)));
  if (result.success) return result.data.equation;
  const [{ path: keys, message }] = result.error.issues;
  const shape = `It needs equation: at the top, with query and any of ${SEARCH_FLAGS.join(", ")} under it.`;
  throw dataError(`${path} is not an equation file (${[...keys, message].join(": ")}). ${shape}`);
}

/**
 * A search, ready to run. `most` is the limit on its results, and `liftedBy` is the setting that would remove that
 * limit.
 */
export type PlannedSearch = SearchPlan & { text: string; query: SearchQuery; most: number; liftedBy: string };

export async function planSearch(input: SeedInput, context: Context): Promise<PlannedSearch> {
  const spec: Spec =
    input.spec === undefined ? { ...input, query: input.equation ?? "" } : await readSpec(input.spec, input, context);
  const isLocal = findLocalWorks(input, context) !== undefined;
  const text = spec.query.trim();
  const narrowing = {
    exclude: spec.exclude ?? [],
    minYear: spec.min_year ?? undefined,
    maxYear: spec.max_year ?? undefined,
  };
  const { workIndexes } = context.ports;
  const [index] = listIndexes(input);
  const query = await workIndexes.readSearch(index, {
    text: spec.query,
    native: spec.native === true,
    limits: narrowing,
  });
  if (spec.native && isLocal)
    throw usageError(
      "--native needs the API, while local works take an equation. Drop --native, or native in the spec file.",
    );

  const limit = limitToNumber(spec.max_results ?? DEFAULTS.max_results);
  const plan = await workIndexes.planSearch(index, query, input.count ? 1 : limit, isLocal);
  if (spec.native && (narrowing.exclude.length > 0 || (narrowing.minYear ?? narrowing.maxYear) !== undefined)) {
    const dropped =
      "A native filter is sent as it is: the exclusions and years were not applied. Write them into the filter.";
    plan.translation_report.push(dropped);
    context.warn(dropped);
  }
  const liftedBy = input.spec === undefined ? "--max-results all" : `max_results: all in ${input.spec}`;
  return { ...plan, text, query, most: limit, liftedBy };
}
