// The flags of `seed`, and the rules for combining them.

import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { COUNTED_AS } from "../../domain/records/search.js";
import { checkSource, listIndexes, requireAbility } from "../fetching/abilities.js";
import { LABELLED_WORKS } from "../fetching/cited-work-updates.js";
import { SOURCE_FLAGS, withoutDefaults } from "../fetching/source.js";
import { flagName } from "../pipeline/command-line.js";
import { choice, integer, limit, text, texts, toggle, year } from "../pipeline/flags.js";

export const DEFAULTS = { max_results: 200, cited: LABELLED_WORKS };

export const seedInput = z.object({
  equation: z.string().optional().meta({
    description: 'Search titles and abstracts: AND, OR, NOT, "phrases", wild*, NEAR/n, TS=, TI=, TITLE-ABS-KEY(…)',
    value: "TEXT",
  }),
  spec: text("YAML", "A file that holds the equation and its options").optional(),
  native: toggle("Send the equation untranslated, as an OpenAlex filter or a PubMed search"),
  exclude: texts("TERM", "Leave out works with this word or phrase").optional(),
  min_year: year("Published in this year or later").optional(),
  max_year: year("Published in this year or earlier").optional(),
  max_results: limit("Keep this many of the best matches; each 100 cost 10 credits").default(DEFAULTS.max_results),
  count: toggle("Give the number of matches and ten titles, and store nothing"),
  from_file: texts("PATH", "Export files or folders of them; the format is found from the content")
    .meta({ alias: "--from-bib" })
    .optional(),
  label: text("NAME", "The database that the files come from, for the PRISMA report").optional(),
  searched_on: z.iso.date().optional().meta({ description: "The day of that search, YYYY-MM-DD", value: "DATE" }),
  platform: text("NAME", "Where that database was searched, such as Ovid").optional(),
  strategy: text("FILE", "A text file with the search as it was run, which is kept verbatim").optional(),
  reported_hits: integer("The hits that the database showed; warns if the files hold another number").optional(),
  counted_as: choice(
    COUNTED_AS,
    "The PRISMA box; by default database, or register for a trial register's export",
  ).optional(),
  ids: texts("ID", "Works to add: DOIs, OpenAlex ids or PMIDs; - reads them from standard input").optional(),
  resolve: toggle("Fetch the index's whole record, with references, of each paper that lacks it"),
  match_titles: toggle("With --resolve, look up papers without an identifier; title, first author and year must agree"),
  cited: limit(
    "With --resolve, fetch the author, year and title of this many of the most cited works outside the library",
    0,
  ).default(DEFAULTS.cited),
  ...SOURCE_FLAGS,
});
export type SeedInput = z.output<typeof seedInput>;

const MODES = ["equation", "spec", "from_file", "ids"] as const;
export const SEARCH_FLAGS = ["native", "exclude", "min_year", "max_year", "max_results"] as const;

/** Each entry's `flags` are valid only together with one of its `needs`. */
const FLAG_DEPENDENCIES: [flags: readonly (keyof SeedInput)[], needs: readonly (keyof SeedInput)[]][] = [
  [
    [...SEARCH_FLAGS, "count"],
    ["equation", "spec"],
  ],
  [["label", "searched_on", "platform", "strategy", "reported_hits", "counted_as"], ["from_file"]],
  [["cited", "match_titles"], ["resolve"]],
  [
    ["source", "index"],
    ["equation", "spec", "ids", "resolve"],
  ],
];

/** The flag names of those `keys` that are set to something other than their default. */
export function listGivenFlags(input: SeedInput, keys: readonly (keyof SeedInput)[]): string[] {
  const flags = withoutDefaults(input, DEFAULTS);
  return keys.filter((key) => flags[key] !== undefined && flags[key] !== false).map(flagName);
}

export const runsSearch = (input: SeedInput): boolean => input.equation !== undefined || input.spec !== undefined;
export const onlyResolves = (input: SeedInput): boolean => listGivenFlags(input, MODES).length === 0;

export function checkSeed(input: SeedInput): void {
  const refuse = (message: string): never => {
    throw usageError(message, { fix: ["seed", "--help"] });
  };
  const modes = listGivenFlags(input, MODES);
  if (modes.length > 1) refuse(`${modes.join(" and ")} cannot go together. Run seed once for each.`);
  if (modes.length === 0 && !input.resolve) {
    refuse(
      "Say where the papers come from: --equation, --spec, --from-file or --ids; or complete them with --resolve.",
    );
  }
  for (const [flags, needs] of FLAG_DEPENDENCIES) {
    const [stray] = listGivenFlags(input, flags);
    if (stray && listGivenFlags(input, needs).length === 0)
      refuse(`${stray} goes with ${needs.map(flagName).join(" or ")}.`);
  }
  const indexes = listIndexes(input);
  checkSource(input, "seed");
  if (runsSearch(input) && indexes.length > 1) refuse("A search runs in one index. Run seed once for each.");
  if (runsSearch(input)) requireAbility(indexes, "search", "seed");
  if (input.match_titles) requireAbility(indexes, "title", "seed");
  if (input.count && input.resolve) refuse("--count stores nothing, so it cannot go with --resolve.");
  if (input.equation !== undefined && (input.min_year ?? 0) > (input.max_year ?? Infinity)) {
    refuse(`--min-year ${input.min_year} is after --max-year ${input.max_year}. Swap them.`);
  }
}
