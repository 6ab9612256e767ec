import * as z from "zod";
import { distinct } from "../../../domain/common/collections.js";
import { dataError, usageError } from "../../../domain/common/errors.js";
import { suggestChoice } from "../../../domain/common/suggestion.js";
import { formatCount, formatList } from "../../../domain/common/text.js";
import { adviseOnLanguage, parseLanguage } from "../../../domain/records/language.js";
import { parseWorkType, WORK_TYPES } from "../../../domain/records/work-type.js";
import {
  type Criterion,
  describeFilter,
  FILTERED_FIELDS,
  parseCriteria,
  runFilters,
} from "../../../domain/screening/filters.js";
import { type Commit, defineChange, WRITES } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { integer, texts, toggle, year } from "../../pipeline/flags.js";

const input = z.object({
  year_gte: year("Keep papers of this year or later").optional(),
  year_lte: year("Keep papers of this year or earlier").optional(),
  language: texts("LANGUAGE", "Keep papers in these languages, by code or name").optional(),
  type: texts("TYPE", "Keep papers of these types, such as article, review or conference-paper").optional(),
  min_citations: integer("Keep papers cited at least this often").optional(),
  retracted: toggle("Reject retracted papers"),
});
type Input = z.output<typeof input>;

const output = z.object({
  steps: z.array(
    z.object({
      name: z.string(),
      criteria: z.string(),
      count_before: z.int().describe("Papers that are not rejected"),
      count_after: z.int(),
      excluded: z.int(),
      unknown: z.int().describe("Undecided papers kept because they lack the value"),
    }),
  ),
  total_papers: z.int(),
  criteria_applied: z.int(),
});

const fix = ["curate", "filter", "--help"];

/**
 * Normalises a flag's values to the form that the library stores. An unknown value is an error, since filtering by it
 * would reject every paper.
 */
function normalizeValues(
  words: string[] | undefined,
  normalize: (word: string) => string | undefined,
  errorMessage: (word: string) => string,
): string[] | undefined {
  const typed = words
    ?.flatMap((word) => word.split(/[,;|/]/))
    .map((word) => word.trim())
    .filter(Boolean);
  const unknown = typed?.filter((word) => normalize(word) === undefined) ?? [];
  if (unknown.length > 0) throw usageError(unknown.map(errorMessage).join(" "), { fix });
  if (typed?.length === 0) throw usageError(errorMessage(words?.join(" ") ?? ""), { fix });
  return typed && distinct(typed.flatMap((word) => normalize(word) ?? [])).sort();
}

function readCriteria(flags: Input): Criterion[] {
  if ((flags.year_gte ?? 0) > (flags.year_lte ?? Infinity))
    throw usageError(`No year is both ${flags.year_gte} or later and ${flags.year_lte} or earlier.`, { fix });
  const criteria = parseCriteria({
    ...flags,
    language: normalizeValues(
      flags.language,
      parseLanguage,
      (word) => `--language cannot be "${word}". ${adviseOnLanguage(word)}`,
    ),
    type: normalizeValues(
      flags.type,
      parseWorkType,
      (word) => `--type cannot be "${word}". ${suggestChoice(word, WORK_TYPES, "types")}`,
    ),
  });
  if (criteria.length > 0) return criteria;
  throw dataError("Give at least one of --year-gte, --year-lte, --language, --type, --min-citations and --retracted.", {
    fix,
  });
}

/** Rejects the undecided papers that fail a criterion. Without `commit`, it is a preview. */
function filter(flags: Input, context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async ({ papers }) => {
    const steps = runFilters(await papers.list(FILTERED_FIELDS, { scope: "all" }), readCriteria(flags));
    for (const { criterion, spared } of steps.filter((step) => step.spared.length > 0)) {
      context.warn(
        `Kept ${formatCount(spared.length, "accepted paper")} despite the filter "${describeFilter(criterion.source).criteria}": ` +
          `${formatList(spared.map(({ id }) => id))}. Only curate reject overrules an acceptance.`,
      );
    }
    for (const { criterion, before } of steps.filter(
      (step) => step.before > 1 && step.excluded.length === step.before,
    )) {
      const { criteria } = describeFilter(criterion.source);
      context.warn(
        `None of the ${before} papers passes the filter "${criteria}". If that is a mistake, curate reset brings them back.`,
      );
    }
    const rejection = { status: "rejected", stage: "screening", note: null, actor: null, proposer: null } as const;
    await commit?.library.screening.addDecisions(
      steps.flatMap(({ criterion: { source, reason }, excluded }) =>
        excluded.map(({ key }) => ({ paper: key, source, reason, decided_at: commit.runInfo.at, ...rejection })),
      ),
      commit.runInfo.run,
    );
    return {
      steps: steps.map(({ criterion, before, excluded, unknown }) => ({
        ...describeFilter(criterion.source),
        count_before: before,
        count_after: before - excluded.length,
        excluded: excluded.length,
        unknown,
      })),
      total_papers: await papers.count(),
      criteria_applied: steps.length,
    };
  });
}

export default defineChange({
  name: "curate filter",
  summary: "Reject undecided papers by year, language, type, citations or retraction",
  details:
    "Criteria run in the order below. A paper that lacks the value is kept and counted, and one that has passed " +
    "screening is never rejected. curate reset brings a paper back.",
  examples: [
    "b2g curate filter --year-gte 2010 --language en es --preview",
    "b2g curate filter --type article review --retracted",
  ],
  input,
  output,
  effects: { ...WRITES, transition: "FILTERED" },
  check: readCriteria,
  preview: filter,
  execute: filter,
});
