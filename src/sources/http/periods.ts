import { DAY_MS, formatDay } from "../../domain/common/dates.js";

/** The start and end assumed for an open-ended period, only to choose the day at which to split it. */
const DEFAULT_PERIOD = ["1980-01-01", "2040-01-01"];

/** Days as `YYYY-MM-DD`, both included. */
export type Period = { from?: string; to?: string };

/** Splits a period, for a list that is too long to page through. A single day gives undefined. */
export function halvePeriod({ from, to }: Period): Period[] | undefined {
  const [start, end] = [from ?? DEFAULT_PERIOD[0], to ?? DEFAULT_PERIOD[1]].map(Date.parse);
  if (end <= start) return undefined;
  const middle = (start + end) / 2;
  return [
    { from, to: formatDay(new Date(middle)) },
    { from: formatDay(new Date(middle + DAY_MS)), to },
  ];
}
