import * as z from "zod";

/** The keys of a result that a limit may cut. */
export const truncation = {
  truncated: z.boolean(),
  lifted_by: z.string().optional().describe("Where it was cut, the flag that gives the whole"),
};

export const truncatedIf = (isCut: boolean, flag = "--limit"): { truncated: boolean; lifted_by?: string } => ({
  truncated: isCut,
  lifted_by: isCut ? `${flag} all` : undefined,
});
