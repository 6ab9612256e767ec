import { grouped } from "../../domain/common/text.js";

export const NOT_RECORDED = "not recorded";

/** A user's text as one line that no Markdown reader takes for markup. */
export const plain = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\`*_[\]<>|&~$]/g, "\\$&");

export const figure = (count: number | null): string => (count === null ? NOT_RECORDED : grouped(count));

/** A query, exactly as it is, in a fence longer than any run of backticks in it. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text.replace(/[^\P{Cc}\n]/gu, " ")}\n${fence}`;
}

/** Text is escaped, and `null` is not recorded. No rows give no table. */
export function table(headings: readonly string[], rows: readonly (readonly (string | number | null)[])[]): string {
  if (rows.length === 0) return "";
  const rules = headings.map((_, at) => (rows.some((row) => typeof row[at] === "number") ? "---:" : "---"));
  const cells = rows.map((row) =>
    headings.map((_, at) => row[at]).map((cell) => (typeof cell === "string" ? plain(cell) : figure(cell))),
  );
  return [headings, rules, ...cells].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
