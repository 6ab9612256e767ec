import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { AnalysisName } from "../../../domain/analyses/index.js";
import type { ReportSection } from "../../../service/analyses/ports.js";
import { drawCountries, drawPapers, drawReferences } from "./bars.js";
import type { Figure } from "./chart.js";
import { drawHistoriograph, drawMainPath } from "./citations.js";
import { drawImpact } from "./impact.js";
import { drawBradford, drawLotka } from "./laws.js";
import { drawEvolution, drawThemes } from "./themes.js";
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

export const drawFigures = ({ result, rows }: ReportSection): Figure[] =>
  result.reason ? [] : (FIGURES[result.name as AnalysisName]?.(rows as never[], result) ?? []);
