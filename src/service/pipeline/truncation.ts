import * as z from "zod";

/** The keys of `data` that say whether a limit shortened the result. */
export const truncation = {
  truncated: z.boolean(),
  lifted_by: z.string().optional().describe("If truncated, the flag that returns everything"),
};

export const truncatedIf = (isCut: boolean, flag = "--limit"): { truncated: boolean; lifted_by?: string } => ({
  truncated: isCut,
  lifted_by: isCut ? `${flag} all` : undefined,
});
