const DAY_MS = 86_400_000;

/** The start and end assumed for an open-ended period, only to choose the day at which to split it. */
const DEFAULT_PERIOD = ["1980-01-01", "2040-01-01"];

/** Days as `YYYY-MM-DD`, both included. */
export type Period = { from?: string; to?: string };

/** Splits a period, for a list that is too long to page through. A single day gives undefined. */
export function halvePeriod({ from, to }: Period): Period[] | undefined {
  const [start, end] = [from ?? DEFAULT_PERIOD[0], to ?? DEFAULT_PERIOD[1]].map(Date.parse);
  if (end <= start) return undefined;
  const day = (offset: number): string => new Date((start + end) / 2 + offset * DAY_MS).toISOString().slice(0, 10);
  return [
    { from, to: day(0) },
    { from: day(1), to },
  ];
}
