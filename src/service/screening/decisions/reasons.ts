import { findNearest } from "../../../domain/common/suggestion.js";
import { shorten } from "../../../domain/common/text.js";
import type { Stage } from "../../../domain/records/decision.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import { joinNotes, matchReasons } from "../../../domain/screening/reasons.js";

type Explained = { reason: string | null; note: string | null };

/**
 * Gives a rejection the protocol's spelling of its reason. Of several reasons, the first in the protocol's order is
 * kept and the others go in the note. Returns `undefined` if the reason is not listed. The list is about eligibility,
 * so it does not cover why a report could not be retrieved.
 */
export function applyReasonList(given: Explained, stage: Stage, { reasons }: Protocol): Explained | undefined {
  if (given.reason === null || reasons.length === 0 || stage === "retrieval") return given;
  const matched = matchReasons(given.reason, reasons);
  return matched && { reason: matched[0], note: joinNotes([given.note, ...matched.slice(1)]) };
}

export function describeUnlistedReason(reason: string, { reasons }: Protocol): string {
  const nearest = findNearest(shorten(reason, 200), reasons);
  return `"${shorten(reason, 80)}" is not one of the protocol's reasons${nearest ? ` (did you mean "${nearest}"?)` : ""}`;
}

export const listReasons = ({ reasons }: Protocol): string => `The reasons are: ${reasons.join("; ")}.`;
