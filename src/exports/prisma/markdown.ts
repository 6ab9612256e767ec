import { formatNumber } from "../../domain/common/text.js";

export const NOT_RECORDED = "not recorded";

/** Puts a user's text on one line and escapes whatever Markdown would read as markup. */
export const escapeMarkdown = (text: string): string =>
  text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\`*_[\]<>|&~$]/g, "\\$&");

export const formatIfRecorded = (count: number | null): string => (count === null ? NOT_RECORDED : formatNumber(count));

/** Puts a query in a code block, unescaped. The fence is longer than any run of backticks in the query. */
export function renderCodeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text
    .replace(/\r\n?/g, "\n")
    .replace(/\n$/, "")
    .replace(/[^\P{Cc}\n\t]/gu, " ")}\n${fence}`;
}

/** Writes a Markdown table, or nothing if there are no rows. Text is escaped, and null is shown as "not recorded". */
export function renderMarkdownTable(
  headings: readonly string[],
  rows: readonly (readonly (string | number | null)[])[],
): string {
  if (rows.length === 0) return "";
  const rules = headings.map((_, index) => (rows.some((row) => typeof row[index] === "number") ? "---:" : "---"));
  const cells = rows.map((row) =>
    headings
      .map((_, index) => row[index])
      .map((cell) => (typeof cell === "string" ? escapeMarkdown(cell) : formatIfRecorded(cell))),
  );
  return [headings, rules, ...cells].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
