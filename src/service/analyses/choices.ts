// Turns the flags that choose papers and keywords into what the loader takes and what a result states.

import type { Scope } from "../../domain/records/paper.js";
import { type CountingFlags, readCountingChoices } from "../networks/counting-flags.js";
import type { EmptyNetworkReason } from "../networks/ports.js";
import type { Context } from "../pipeline/context.js";
import { prepareWhere } from "../selection/where.js";
import type { Choices } from "./load.js";
import type { StatedChoices } from "./run-analysis.js";

export type ChoiceFlags = CountingFlags & { scope?: Scope; where?: string };

export const readChoices = async (flags: ChoiceFlags, context: Context): Promise<Choices> => ({
  ...(await readCountingChoices(flags, context)),
  scope: flags.scope ?? "all",
  where: await prepareWhere(flags.where, context),
});

/** The thesaurus is stated without its folder, so that a report has the same bytes wherever it is made. */
export const describeChoices = (
  { scope = "all", where, thesaurus }: ChoiceFlags,
  { ports }: Context,
): StatedChoices => ({
  scope,
  where,
  thesaurus: thesaurus && ports.host.baseName(thesaurus),
});

/** Why there is nothing to analyse, and the arguments of a command that may help. */
export function explainNoPapers({ scope = "all", where }: ChoiceFlags): EmptyNetworkReason {
  if (where)
    return { reason: `No paper in the scope ${scope} matches --where.`, fix: ["read", "list", "--where", where] };
  if (scope !== "all")
    return {
      reason: `The scope ${scope} has no papers yet. Screen some, or use --scope all.`,
      fix: ["curate", "--help"],
    };
  return { reason: "There are no papers to analyse. Add some first.", fix: ["seed", "--help"] };
}
