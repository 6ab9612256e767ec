import * as z from "zod";
import { sumBy } from "../common/collections.js";

export const shortfall = z
  .object({ announced: z.int(), received: z.int() })
  .describe("Present if an index gave fewer works than it announced");
export type Shortfall = z.output<typeof shortfall>;

/** The sums over those of `lists` that fell short, or undefined if none did. */
export function sumShortfalls(lists: readonly (Shortfall | undefined)[]): Shortfall | undefined {
  const short = lists.filter((list): list is Shortfall => list !== undefined && list.received < list.announced);
  if (short.length === 0) return undefined;
  return { announced: sumBy(short, (list) => list.announced), received: sumBy(short, (list) => list.received) };
}
