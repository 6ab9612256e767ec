// The flags that `read analysis` and the report share.

import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { integer, year } from "../pipeline/flags.js";

export const analysisFlags = {
  reference_year: year("For analyses: the year from which ages run; by default, that of the latest paper").optional(),
  growth_years: z.array(z.int().min(0).max(9999)).min(1).optional().meta({
    description: "For analyses: the first and last year of the annual growth rate",
    value: "YEAR",
  }),
  min_duration: integer("For analyses: the fewest years that a burst lasts; by default, 1", 1).optional(),
};
export type AnalysisFlags = z.output<z.ZodObject<typeof analysisFlags>>;

export function checkAnalysisFlags({ growth_years: years }: AnalysisFlags, command: string): void {
  if (years && (years.length !== 2 || years[0] >= years[1])) {
    throw usageError("--growth-years takes two years, the earlier first, as in --growth-years 2010 2020.", {
      fix: [...command.split(" "), "--help"],
    });
  }
}
