// The flags of `chain`, and the rules for combining them.

import * as z from "zod";
import { DAY_MS, formatDay } from "../../domain/common/dates.js";
import { usageError } from "../../domain/common/errors.js";
import { can } from "../../domain/records/indexes.js";
import type { Direction } from "../../domain/records/search.js";
import { cannotError, checkSource, listIndexes, requireAbility } from "../fetching/abilities.js";
import { SOURCE_FLAGS } from "../fetching/source.js";
import { choice, integer, limit, paperNames, text } from "../pipeline/flags.js";

export const DEFAULTS = { direction: "both", depth: 1, max_candidates: 500, max_citing: 50 } as const;
export const DIRECTIONS = ["backward", "forward", "both"] as const;

const DAYS = { d: 1, m: 30, y: 365 };

export const chainInput = z.object({
  direction: choice(DIRECTIONS, "backward follows references, forward follows citations").default(DEFAULTS.direction),
  from: choice(
    ["seeds", "accepted", "both"],
    "Where to start; by default the accepted papers, or the seeds while there are none",
  ).optional(),
  ids: paperNames("Start from these papers instead").optional(),
  depth: integer("Hops, from 1 to 3; each starts from the papers that the last one reached", 1, 3).default(
    DEFAULTS.depth,
  ),
  max_candidates: limit("Keep this many new papers in each hop, most relevant first").default(DEFAULTS.max_candidates),
  max_citing: limit("Follow this many citers of each paper, the most cited first").default(DEFAULTS.max_citing),
  since: text("WHEN", "Only citers published since a day (YYYY-MM-DD) or in the last 30d, 6m or 2y").optional(),
  ...SOURCE_FLAGS,
});
export type ChainInput = z.output<typeof chainInput>;

/** The date that `--since` means, as YYYY-MM-DD, or undefined if the value is malformed. */
export function parseSince(since: string, now: Date): string | undefined {
  const [, amount, unit] = /^(\d{1,5})([dmy])$/.exec(since.trim().toLowerCase()) ?? [];
  if (amount === undefined) return z.iso.date().safeParse(since.trim()).data;
  const days = Number(amount) * DAYS[unit as keyof typeof DAYS];
  return formatDay(new Date(Math.max(now.getTime() - days * DAY_MS, Date.parse("1000-01-01"))));
}

/** `--since` looks for new citers, so it always goes forward. */
export const getChainDirection = ({ direction, since }: ChainInput): ChainInput["direction"] =>
  since ? "forward" : direction;
export const followsDirection = (input: ChainInput, direction: Direction): boolean =>
  [direction, "both"].includes(getChainDirection(input));

function checkIndexes(input: ChainInput): void {
  checkSource(input, "chain");
  const indexes = listIndexes(input);
  if (getChainDirection(input) === "both")
    requireAbility(indexes, "forward", "chain", ", or give --direction backward");
  const unable = indexes.filter((index) => !can(index, "forward"));
  if (getChainDirection(input) === "forward" && unable.length > 0)
    throw cannotError(unable, "forward", ["chain", "--help"]);
}

export function checkChain(input: ChainInput): void {
  checkIndexes(input);
  const { since, direction, from, ids } = input;
  const fix = ["chain", "--help"];
  if (from && ids) throw usageError("--from and --ids both say where to start. Give one of them.", { fix });
  if (since === undefined) return;
  if (!parseSince(since, new Date(0))) {
    throw usageError(`--since cannot be "${since}": it takes a day, YYYY-MM-DD, or a span such as 30d, 6m or 2y.`, {
      fix,
    });
  }
  if (direction === "backward") {
    throw usageError("--since looks for new citers, so it cannot go with --direction backward.", { fix });
  }
}
