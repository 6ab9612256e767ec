import type { KeywordChoice } from "../../domain/keywords/choice.js";

const CONDITIONS: Record<KeywordChoice, string> = { author: "NOT is_index_term", index: "is_index_term", both: "true" };

/**
 * A query for the keywords of one vocabulary, as (paper, position, id, name). Without a choice, it gives those that
 * `read list` shows. It may repeat an id in a paper.
 */
export const selectKeywords = (choice?: KeywordChoice): string =>
  `SELECT paper, position, name_key AS id, name FROM keywords WHERE ${choice ? CONDITIONS[choice] : "is_listed"}`;
