import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { AnalysisName } from "../../../domain/analyses/index.js";
import type { ReportSection } from "../../../service/analyses/ports.js";
import { drawCountries, drawPapers, drawReferences } from "./bars.js";
import type { Figure } from "./chart.js";
import { drawHistoriograph, drawMainPath } from "./citations.js";
import { drawEvolution } from "./evolution.js";
import { drawImpact } from "./impact.js";
import { drawBradford, drawLotka } from "./laws.js";
import { drawThemes } from "./themes.js";
import { drawBursts, drawTrends } from "./timelines.js";
import { drawPapersByYear, drawSpectrum } from "./years.js";

/** Each takes the rows of its own analysis. An analysis that is not listed has only a table. */
const FIGURES: Partial<Record<AnalysisName, (rows: never[], result: AnalysisResult) => Figure[]>> = {
  overview: drawPapersByYear,
  impact: drawImpact,
  bradford: drawBradford,
  lotka: drawLotka,
  countries: drawCountries,
  papers: drawPapers,
  references: drawReferences,
  spectroscopy: drawSpectrum,
  historiograph: drawHistoriograph,
  "main-path": drawMainPath,
  trends: drawTrends,
  bursts: drawBursts,
  themes: drawThemes,
  evolution: drawEvolution,
};

/** A ranking of one compares nothing. The other figures check their own data. */
const RANKINGS: readonly string[] = ["impact", "countries", "papers", "references"];

/** Draws a section's figures, or says why it has none although the analysis has one. */
export function drawFigures({ result, rows }: ReportSection): { figures: Figure[]; reason?: string } {
  const draw = FIGURES[result.name as AnalysisName];
  if (!draw || result.reason) return { figures: [], reason: result.reason };
  const figures = RANKINGS.includes(result.name) && rows.length < 2 ? [] : draw(rows as never[], result);
  if (figures.length > 0) return { figures };
  return {
    figures,
    reason: "A figure needs at least two names or years to compare. Add more papers, or export them with more fields.",
  };
}
