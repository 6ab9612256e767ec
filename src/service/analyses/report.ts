// Collects the content of `export --format report`: every analysis and the maps, from one reading of the library.

import type { OwnOptions } from "../../domain/analyses/analysis.js";
import { ANALYSIS_NAMES, type AnalysisName, getAnalysis } from "../../domain/analyses/index.js";
import { dataError } from "../../domain/common/errors.js";
import { loadCorpus } from "../networks/corpus.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { type ChoiceFlags, describeChoices, explainNoPapers, readChoices } from "./choices.js";
import type { AnalysisFlags } from "./input.js";
import { cacheReads, type LoadedData, loadAnalysisData } from "./load.js";
import type { Report, ReportSection } from "./ports.js";
import { computeMaps, createMapOptions, describeMaps } from "./report-maps.js";
import { DEFAULT_LIMIT, runAnalysis, type StatedChoices } from "./run-analysis.js";

export type ReportFlags = ChoiceFlags & AnalysisFlags & { limit?: number | "all" };

type PlannedSection = { name: AnalysisName; key: string; own: OwnOptions };

/** A CSV file has this many rows of a ranking, unless `--limit` asks for more. */
const CSV_ROWS = 10_000;

const planSections = (): PlannedSection[] =>
  ANALYSIS_NAMES.flatMap((name) => {
    const { variants } = getAnalysis(name);
    return variants
      ? Object.entries(variants).map(([variant, own]) => ({ name, key: `${name}-${variant}`, own }))
      : { name, key: name, own: {} };
  });

function computeSection(
  { name, key, own }: PlannedSection,
  loaded: LoadedData,
  stated: StatedChoices,
  flags: ReportFlags,
): ReportSection {
  const analysis = getAnalysis(name);
  const run = (limit: number) => runAnalysis(name, loaded, stated, { ...flags, ...own, limit });
  // A series or a graph has a limit of its own, which stands, since its figure shows every row.
  const result = run(limitToNumber(analysis.limit ?? flags.limit ?? DEFAULT_LIMIT));
  const hasMore = analysis.limit === undefined && result.rows.length < Math.min(result.count, CSV_ROWS);
  return {
    key,
    description: analysis.describe(own),
    facts: result.reason ? [] : (analysis.listFacts?.(result.summary) ?? []),
    result,
    rows: hasMore ? run(CSV_ROWS).rows : result.rows,
  };
}

/** Returns before the maps are computed, so that the analyses' data is no longer in memory then. */
async function computeSections(flags: ReportFlags, context: Context) {
  const { host } = context.ports;
  const planned = planSections();
  const choices = await readChoices(flags, context);
  const needs = planned.flatMap(({ name, own }) => getAnalysis(name).describe(own).needs);
  const { loaded, mapOptions, corpus } = await context.read(async (library) => {
    const reader = cacheReads(library.corpus);
    const loaded = await loadAnalysisData(library, reader, choices, needs);
    if (loaded.data.papers.length === 0) {
      const { reason, fix } = explainNoPapers(flags);
      throw dataError(reason, { fix });
    }
    const mapOptions = createMapOptions({ ...choices, keywords: loaded.keywords });
    return { loaded, mapOptions, corpus: await loadCorpus({ ...library, corpus: reader }, mapOptions) };
  });
  const stated = describeChoices(flags, context);
  const sections = planned.map((section, done) => {
    host.signal.throwIfAborted();
    host.progress({ label: "Computing analyses", done, total: planned.length });
    return computeSection(section, loaded, stated, flags);
  });
  return {
    papers: loaded.data.papers.length,
    sections,
    maps: describeMaps(mapOptions, loaded.data, stated),
    mapOptions,
    corpus,
  };
}

/** Call it while the library is closed. */
export async function readReport(flags: ReportFlags, context: Context): Promise<Report> {
  const { papers, sections, maps, mapOptions, corpus } = await computeSections(flags, context);
  return {
    title: context.workspace.manifest.name,
    version: context.ports.host.version,
    papers,
    sections,
    maps: await computeMaps(maps, mapOptions, corpus, context),
  };
}
