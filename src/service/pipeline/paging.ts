// `--offset` and `--max-bytes`, which the pipeline gives to every command that lists.
import { usageError } from "../../domain/common/errors.js";
import { measureEnvelope, type Success } from "./envelope.js";

/** Tells the pipeline which lists a command returns, and how to page them. */
export type Listing = {
  /** The lists in `data`, by key or dotted path. Several are paged side by side. A function chooses by the input. */
  lists: string[] | ((input: Record<string, unknown>) => string[]);
  /**
   * `own`: the command applies `--offset` itself. `after`: its `--limit` keeps the first items, so the pipeline asks
   * for that many after the offset. `within`: its limit changes which items there are, so the offset pages through
   * those.
   */
  offset: "own" | "after" | "within";
};

type Data = Record<string, unknown>;

const readList = (data: unknown, path: string): unknown[] =>
  (path.split(".").reduce((value, key) => (value as Data | undefined)?.[key], data) as unknown[] | undefined) ?? [];

function sliceList(data: Data, [key, ...rest]: string[], start: number, end: number): Data {
  const value = data[key];
  if (value === undefined || value === null) return data;
  return {
    ...data,
    [key]: rest.length > 0 ? sliceList(value as Data, rest, start, end) : (value as unknown[]).slice(start, end),
  };
}

/** The input for the command's own `run`. */
export function widenLimit({ offset }: Listing, input: Data): Data {
  const isWidened = offset === "after" && typeof input.limit === "number";
  return isWidened ? { ...input, limit: (input.limit as number) + (input.offset as number) } : input;
}

/** The largest count from 0 to `most` that fits, given that every smaller one does too. */
export function findLargestFitting(most: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Applies `--offset`, cuts between whole items to fit `--max-bytes`, and says where the next page starts. */
export function pageEnvelope(envelope: Success<Data>, listing: Listing, input: Data): Success<Data> {
  const paths = typeof listing.lists === "function" ? listing.lists(input) : listing.lists;
  const offset = input.offset as number;
  const skip = listing.offset === "own" ? 0 : offset;
  const available = Math.max(0, ...paths.map((path) => readList(envelope.data, path).length - skip));
  const hasMore = listing.offset !== "within" && envelope.data.truncated === true && available > 0;
  const buildPage = (count: number): Success<Data> => {
    const isCut = count < available;
    const data = paths.reduce((whole, path) => sliceList(whole, path.split("."), skip, skip + count), envelope.data);
    const next_offset = isCut || hasMore ? offset + count : null;
    const truncation = isCut
      ? { truncated: true, lifted_by: `--offset ${next_offset}` }
      : { truncated: data.truncated ?? false };
    return { ...envelope, data: { ...data, ...truncation, next_offset } };
  };

  const most = input.max_bytes;
  if (typeof most !== "number" || measureEnvelope(buildPage(available)) <= most) return buildPage(available);
  const count = findLargestFitting(available - 1, (count) => measureEnvelope(buildPage(count)) <= most);
  if (count > 0) return buildPage(count);
  const needed = measureEnvelope(buildPage(Math.min(available, 1)));
  const what = available > 0 ? "with its first item, this result" : "this result";
  throw usageError(`--max-bytes ${most} is too small: ${what} needs ${needed} bytes.`, {
    data: { bytes_needed: needed },
  });
}
