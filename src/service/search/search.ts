// Runs the search of `seed --equation` or `seed --spec`, or with `--count` only counts its matches.

import * as z from "zod";
import { sha256 } from "../../domain/common/hash.js";
import { formatNumber } from "../../domain/common/text.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { shortfall } from "../../domain/records/shortfall.js";
import type { Matches } from "../fetching/ports.js";
import { numberRecords } from "../fetching/resolve.js";
import { completeAuthors, nameWork, reportShortfall, type Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "./ports.js";
import type { PlannedSearch } from "./query.js";

const SAMPLE_SIZE = 10;

const translation = z.object({
  executed_query: z
    .string()
    .describe(
      "The query as sent, without paging; one line for each request if it needs several. For PubMed, its own translation",
    ),
  translation_report: z.array(z.string()).describe("Each way in which that differs from the equation"),
});

export const searchReport = translation.extend({
  total_matches: z.int().describe("Before --max-results"),
  truncated: z.boolean().describe("Whether --max-results cuts the matches, or the index fell short"),
  shortfall: shortfall.optional(),
  dropped_words: z.array(z.string()).optional().describe("Words that PubMed left out of the search"),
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

/** Fetches the first `most` matches, and reports how the index ran the search. */
async function fetchMatches(
  plan: PlannedSearch,
  most: number,
  source: Source,
  context: Context,
): Promise<Matches<SourceRecord> & { report: z.output<typeof searchReport> }> {
  const matches = await source.index.search?.(plan.query, most);
  if (!matches) throw new Error(`${source.label} has no search.`);
  const { total, exact, reading } = matches;
  if (!exact)
    context.warn(
      `${formatNumber(total)} is an upper bound: the exact total is known only once every match is fetched.`,
    );
  for (const change of reading?.changes ?? []) context.warn(change);
  const sent = reading && plan.executed_query !== plan.text ? [`Sent as: ${plan.executed_query}`] : [];
  const short = reportShortfall(source, context);
  const report = {
    executed_query: reading?.query ?? plan.executed_query,
    translation_report: [...plan.translation_report, ...sent, ...(reading?.changes ?? [])],
    dropped_words: reading?.dropped,
    total_matches: total,
    truncated: total > plan.most || short !== undefined,
    shortfall: short,
  };
  return { ...matches, report };
}

export async function countMatches(
  plan: PlannedSearch,
  source: Source,
  context: Context,
): Promise<z.output<typeof countReport>> {
  const matches = await fetchMatches(plan, SAMPLE_SIZE, source, context);
  const { credits } = await context.ports.workIndexes.planSearch(
    source.name,
    plan.query,
    matches.total,
    source.isLocal,
  );
  return {
    ...matches.report,
    sample: matches.works.map((work) => ({
      source_id: nameWork(work, source),
      title: work.title ?? null,
      year: work.year ?? null,
      is_retracted: work.retracted ?? false,
    })),
    estimated_credits: credits,
  };
}

export async function runSearch(
  plan: PlannedSearch,
  source: Source,
  context: Context,
): Promise<{ results: SearchResult[]; report: z.output<typeof searchReport> }> {
  const matches = await fetchMatches(plan, plan.most, source, context);
  const { report } = matches;
  const isCapped = matches.total > plan.most && matches.works.length === plan.most;
  if (isCapped) {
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
    executed_query: report.executed_query,
    hits: matches.total,
    cap: isCapped ? plan.most : undefined,
    details: { translation_report: report.translation_report, hits_exact: matches.exact, shortfall: report.shortfall },
  };
  return { results: [{ search, records: numberRecords(await completeAuthors(matches.works, source)) }], report };
}
