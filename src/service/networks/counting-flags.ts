/** The flags that `build`, `read stats`, `read analysis` and the report share, so that their counts agree. */

import type * as z from "zod";
import { formatList } from "../../domain/common/text.js";
import { type CountingChoices, KEYWORD_CHOICES } from "../../domain/keywords/choice.js";
import { findConflictingLabels, type Thesaurus } from "../../domain/keywords/thesaurus.js";
import type { Context } from "../pipeline/context.js";
import { choice, integer, text } from "../pipeline/flags.js";

export const countingFlags = {
  keywords: choice(KEYWORD_CHOICES, "Count the authors' keywords, the databases' index terms, or both").optional(),
  min_occurrences: integer("Leave out keywords, authors, cited works and so on that fewer papers have", 1).optional(),
  thesaurus: text("FILE", "Join or drop keywords, for this call: JSON concepts or a VOSviewer thesaurus").optional(),
};
export type CountingFlags = z.output<z.ZodObject<typeof countingFlags>>;

async function readThesaurus(path: string, context: Context): Promise<Thesaurus> {
  const thesaurus = await context.ports.inputFiles.readThesaurus(context.ports.host.resolvePath(path));
  const disputed = findConflictingLabels(thesaurus);
  if (disputed.length > 0)
    context.warn(`The thesaurus has two replacements for ${formatList(disputed)}. The first stands.`);
  return thesaurus;
}

export const readCountingChoices = async (flags: CountingFlags, context: Context): Promise<CountingChoices> => ({
  keywords: flags.keywords,
  minOccurrences: flags.min_occurrences,
  thesaurus: flags.thesaurus === undefined ? null : await readThesaurus(flags.thesaurus, context),
});
