import type { KeywordChoice } from "../../domain/keywords/choice.js";

const CONDITIONS: Record<KeywordChoice, string> = { author: "NOT is_index_term", index: "is_index_term", both: "true" };

/**
 * A query for keywords, as (paper, position, id, name). It may repeat an id in a paper. Without a choice, it gives those
 * that `read list` shows. In a chosen vocabulary, `nano-imprint` and `nanoimprint` also have one id.
 */
export const selectKeywords = (choice?: KeywordChoice): string =>
  choice
    ? `SELECT paper, position, id, name FROM keywords JOIN (
         SELECT name_key, min(name_key) OVER (PARTITION BY replace(name_key, '-', '')) AS id
         FROM (SELECT DISTINCT name_key FROM keywords)
       ) USING (name_key) WHERE ${CONDITIONS[choice]}`
    : "SELECT paper, position, name_key AS id, name FROM keywords WHERE is_listed";
