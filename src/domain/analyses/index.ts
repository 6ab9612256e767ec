import type { Analysis } from "./analysis.js";
import { bradford } from "./bradford.js";
import { bursts } from "./bursts.js";
import { countries } from "./countries.js";
import { evolution } from "./evolution.js";
import { historiograph } from "./historiograph.js";
import { impact } from "./impact.js";
import { lotka } from "./lotka.js";
import { mainPath } from "./main-path.js";
import { overview } from "./overview.js";
import { papers } from "./papers.js";
import { references } from "./references.js";
import { spectroscopy } from "./spectroscopy.js";
import { themes } from "./themes.js";
import { trends } from "./trends.js";

/** Every analysis, under its name in `read analysis`, in the order of the report. */
const ANALYSES = {
  overview,
  impact,
  bradford,
  lotka,
  countries,
  papers,
  references,
  spectroscopy,
  historiograph,
  "main-path": mainPath,
  trends,
  bursts,
  themes,
  evolution,
};

export type AnalysisName = keyof typeof ANALYSES;
export const ANALYSIS_NAMES = Object.keys(ANALYSES) as [AnalysisName, ...AnalysisName[]];

export const getAnalysis = (name: AnalysisName): Analysis => ANALYSES[name] as Analysis;
