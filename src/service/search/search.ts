// Runs the search of `seed --equation` or `seed --spec`, or with `--count` only counts its matches.

import * as z from "zod";
import { sha256 } from "../../domain/common/hash.js";
import { formatNumber } from "../../domain/common/text.js";
import type { Matches } from "../fetching/ports.js";
import { numberRecords } from "../fetching/resolve.js";
import type { Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "./ports.js";
import type { PlannedSearch } from "./query.js";

const SAMPLE_SIZE = 10;

const translation = z.object({
  executed_query: z
    .string()
    .describe("The query as sent, without paging; one line for each request if it needs several"),
  translation_report: z.array(z.string()).describe("Each way in which that differs from the equation"),
});

export const searchReport = translation.extend({
  total_matches: z.int().describe("Before --max-results"),
  truncated: z.boolean().describe("Whether --max-results cuts the matches"),
});

export const countReport = searchReport.extend({
  sample: z.array(
    z.object({
      source_id: z.string(),
      title: z.string().nullable(),
      year: z.int().nullable(),
      is_retracted: z.boolean(),
    }),
  ),
  estimated_credits: z.int().describe("To fetch every match"),
});

function reportMatches(
  plan: PlannedSearch,
  { total, exact }: Matches,
  context: Context,
): z.output<typeof searchReport> {
  if (!exact)
    context.warn(
      `${formatNumber(total)} is an upper bound: the exact total is known only once every match is fetched.`,
    );
  const { executed_query, translation_report } = plan;
  return { executed_query, translation_report, total_matches: total, truncated: total > plan.most };
}

export async function countMatches(
  plan: PlannedSearch,
  source: Source,
  context: Context,
): Promise<z.output<typeof countReport>> {
  const matches = await source.index.search(plan.query, SAMPLE_SIZE);
  const { credits } = await context.ports.workIndexes.planSearch(plan.query, matches.total, source.isLocal);
  return {
    ...reportMatches(plan, matches, context),
    sample: matches.works.map(({ openalex, title = null, year = null, retracted = false }) => ({
      source_id: openalex,
      title,
      year,
      is_retracted: retracted,
    })),
    estimated_credits: credits,
  };
}

export async function runSearch(
  plan: PlannedSearch,
  source: Source,
  context: Context,
): Promise<{ results: SearchResult[]; report: z.output<typeof searchReport> }> {
  const matches = await source.index.search(plan.query, plan.most);
  const report = reportMatches(plan, matches, context);
  if (report.truncated) {
    context.warn(
      `Kept the first ${formatNumber(plan.most)} of ${formatNumber(matches.total)} matches. ${plan.liftedBy} takes every one.`,
    );
  }
  if (matches.total === 0) context.warn("Nothing matches. Check the spelling, or widen the equation with OR.");
  const search: SearchResult["search"] = {
    kind: "equation",
    identity: sha256(JSON.stringify([source.provenance.source, plan.executed_query])),
    name: plan.text,
    ...source.provenance,
    executed_query: plan.executed_query,
    hits: matches.total,
    cap: report.truncated ? plan.most : undefined,
    details: { translation_report: plan.translation_report, hits_exact: matches.exact },
  };
  return { results: [{ search, records: numberRecords(await source.index.withAllAuthors(matches.works)) }], report };
}
