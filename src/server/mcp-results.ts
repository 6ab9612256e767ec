// Keeps a tool's result small enough for a model's context.
import { formatNumber } from "../domain/common/text.js";
import { type Envelope, measureEnvelope } from "../service/pipeline/envelope.js";
import { findLargestFitting } from "../service/pipeline/paging.js";

/** About 12,000 tokens, which the common clients accept. */
export const MOST_RESULT_BYTES = 48_000;

/**
 * A copy in which no list has more than `most` items. The items stay whole. Each list that was cut is named in `cuts`.
 */
function cutLists(value: unknown, most: number, path: string, cuts: Set<string>): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, one]) => [key, cutLists(one, most, `${path}.${key}`, cuts)]),
    );
  if (value.length > most) cuts.add(path);
  return value.slice(0, most);
}

/** For the tools that have no `max_bytes`: shortens the longest lists, and says so in a warning. */
export function cutToFit(envelope: Envelope): Envelope {
  const size = measureEnvelope(envelope);
  if (size <= MOST_RESULT_BYTES) return envelope;
  const advice =
    envelope.command === "schema"
      ? "Call schema with brief, or with one command."
      : "The command itself was carried out in full. Use the read tools, or the command line, for the rest.";
  const cutTo = (most: number): Envelope => {
    const cuts = new Set<string>();
    const data = { ...(cutLists(envelope.data, most, "data", cuts) as object), truncated: true };
    const warning = `The result of ${formatNumber(size)} bytes was cut to the first ${most} items of ${[...cuts].slice(0, 5).join(", ")}. ${advice}`;
    return { ...envelope, data, warnings: [...envelope.warnings, warning] } as Envelope;
  };
  return cutTo(findLargestFitting(MOST_RESULT_BYTES, (most) => measureEnvelope(cutTo(most)) <= MOST_RESULT_BYTES));
}
