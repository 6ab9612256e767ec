// Puts the result of any analysis into words, for the terminal and the report alike.

import { formatCount, formatNumber } from "../common/text.js";
import { KEYWORD_WORDING, type KeywordChoice } from "../keywords/choice.js";
import type { Column } from "./analysis.js";
import type { Coverage, Field } from "./data.js";

type Parameters = Record<string, unknown>;

const FIELD_WORDING: Record<Field, string> = {
  year: "a year",
  citations: "a citation count",
  authors: "authors",
  sources: "a source",
  institutions: "institutions",
  countries: "a country",
  keywords: "keywords",
  references: "references",
};

export const describeField = (field: Field, { keywords }: Parameters): string =>
  field === "keywords" && keywords ? KEYWORD_WORDING[keywords as KeywordChoice] : FIELD_WORDING[field];

/** As in `Of 500 papers, 336 have author keywords and 500 a year.` */
export function describeCoverage({ papers, ...counts }: Coverage, parameters: Parameters): string {
  const parts = Object.entries(counts).map(([key, count], at) => {
    const verb = at > 0 ? "" : count === 1 ? " has" : " have";
    return `${formatNumber(count)}${verb} ${describeField(key.slice("with_".length) as Field, parameters)}`;
  });
  const listed = parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts[0];
  return `Of ${formatCount(papers, "paper")}, ${listed}.`;
}

/** As in `Parameters: scope all; min occurrences 5.` */
export function describeParameters(parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => [value ?? []].flat().length > 0);
  return `Parameters: ${given.map(([key, value]) => `${key.replaceAll("_", " ")} ${[value].flat().join(", ")}`).join("; ")}.`;
}

/** Digits past this many are shown as a power of ten. Only the weights of a main path are so large. */
const MOST_DIGITS = 15;

/** Formats a value for people. An unknown value is a dash. `hasFractions` gives whole numbers decimals too. */
export function formatValue(value: unknown, kind?: Column[2], hasFractions = false): string {
  if (value === null || value === undefined) return "–";
  if (Array.isArray(value)) return value.map((each) => formatValue(each, kind)).join("; ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") {
    const text = String(value);
    const isHuge = kind !== "text" && text.length > MOST_DIGITS && /^\d+$/.test(text);
    return isHuge ? `${text[0]}.${text.slice(1, 4)}e${text.length - 1}` : text;
  }
  const [whole, decimals] = Math.abs(value).toFixed(2).split(".");
  const digits = kind === "year" ? whole : `${value < 0 ? "-" : ""}${formatNumber(Number(whole))}`;
  if (hasFractions) return `${digits}.${decimals}`;
  return Number.isInteger(value) ? digits : `${digits}.${kind === "year" ? decimals.replace(/0$/, "") : decimals}`;
}

export type FormattedColumn = { title: string; isNumeric: boolean; isText: boolean; cells: string[] };

/** The cells of a table as text, a column at a time. A column in which nothing is known is left out. */
export const formatColumns = (
  columns: readonly Column[],
  rows: readonly Record<string, unknown>[],
): FormattedColumn[] =>
  columns.flatMap(([key, title, kind]) => {
    const values = rows.map((row) => row[key] ?? null);
    if (values.every((value) => value === null)) return [];
    const hasFractions = values.some((value) => typeof value === "number" && !Number.isInteger(value));
    const isNumeric = values.some((value) => typeof value === "number");
    return {
      title,
      isNumeric,
      isText: kind === "text",
      cells: values.map((value) => formatValue(value, kind, hasFractions)),
    };
  });
