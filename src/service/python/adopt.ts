import * as z from "zod";
import { formatCount } from "../../domain/common/text.js";
import type { PythonCorpus } from "../../domain/python/corpus.js";
import { STATES } from "../../domain/records/cycle.js";
import type { Status } from "../../domain/records/decision.js";
import { warnOfTouchedPapers } from "../papers/touched-papers.js";
import type { Commit } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import type { PythonWorkspace } from "../ports.js";
import type { PythonReport } from "./ports.js";

/** Merges a corpus of the Python tool into the library, and warns of anything that changed on the way. */
export async function mergeCorpus(
  context: Context,
  { library, runInfo }: Commit,
  corpus: PythonCorpus,
): Promise<PythonReport> {
  const report = await library.python.add(corpus, runInfo);
  for (const warning of corpus.warnings) context.warn(warning);
  warnOfTouchedPapers(report.decided_papers, context);
  if (report.renamed > 0) {
    context.warn(
      `The id of ${formatCount(report.renamed, "paper")} changed, through a better identifier or a merge with a duplicate. ` +
        "The old ids still work, and b2g read duplicates lists the merges.",
    );
  }
  if (report.overruled > 0) {
    context.warn(
      `On ${formatCount(report.overruled, "paper")}, the library's own decision is the later one, and stands.`,
    );
  }
  return report;
}

export const adoption = z
  .object({
    total_papers: z.int(),
    accepted: z.int(),
    rejected: z.int(),
    state: z.enum(STATES).nullable(),
    round: z.int(),
    backup: z.string().describe("Where the Python tool's database is kept"),
  })
  .describe("Present where the folder was a workspace of the Python bib2graph");
type Adoption = z.output<typeof adoption>;

/** Counts what the Python workspace holds, before any duplicates are merged. */
export function previewAdoption({ corpus: { papers, cycle }, backup }: PythonWorkspace): Adoption {
  const count = (wanted: Status): number => papers.filter(({ status }) => status === wanted).length;
  return { total_papers: papers.length, accepted: count("accepted"), rejected: count("rejected"), ...cycle, backup };
}

/** Imports a workspace of the Python tool into the new library, and takes over its state and round. */
export async function adopt(context: Context, commit: Commit, { corpus, backup }: PythonWorkspace): Promise<Adoption> {
  commit.after = corpus.cycle;
  commit.runInfo.round = corpus.cycle.round;
  const { total_papers } = await mergeCorpus(context, commit, corpus);
  const count = (status: Status): Promise<number> => commit.library.papers.count({ status });
  return {
    total_papers,
    accepted: await count("accepted"),
    rejected: await count("rejected"),
    ...corpus.cycle,
    backup,
  };
}
