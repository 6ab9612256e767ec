import type { Search } from "../../domain/search.js";
import type { LibraryReader } from "../ports/library.js";

/** `--since` asks what has appeared, so on another day it is another question. */
const questionOf = ({ source, searched_on, details = {} }: Search): string => {
  const { direction, depth, origins, max_citing, since } = details;
  return JSON.stringify([source, direction, depth, origins, max_citing, since, since ? searched_on : null]);
};

/** Whether an earlier chain asked the same, and kept all that it found. */
export async function wasChained(search: Search, { papers: provenance }: LibraryReader): Promise<boolean> {
  const question = questionOf(search);
  return (await provenance.searches()).some(
    (earlier) => earlier.kind === "chain" && earlier.cap === undefined && questionOf(earlier) === question,
  );
}
