// The fields of `--where` that take a value rather than words, and how each value is read.

import { suggestChoice } from "../../common/suggestion.js";
import { parseCountry } from "../../records/country.js";
import { adviseOnLanguage, parseLanguage } from "../../records/language.js";
import { parseWorkType, WORK_TYPES } from "../../records/work-type.js";
import { type Condition, HAS_VALUES, STATUS_VALUES } from "./selection.js";

/** Returns the condition, or advice on how to write the value. */
type ValueReader = (value: string) => Condition | string;

/** `2010..2020`, `2010..`, `..2020` or `2010`. People also type a dash, `>2010` and `<=2020`. */
function readRange(kind: "year" | "citations", value: string): Condition | string {
  const advice = `Give a number or a range, such as ${kind === "year" ? "2010..2020" : "100.."}.`;
  const [, sign, orEqual, bound] = /^([<>])(=?)(\d{1,9})$/.exec(value) ?? [];
  if (sign === ">") return { kind, from: Number(bound) + (orEqual ? 0 : 1) };
  if (sign === "<") return { kind, to: Number(bound) - (orEqual ? 0 : 1) };
  const [, first, dots, last] = /^(\d{1,9})?(?:(\.\.|(?<=\d)[-–])(\d{1,9})?)?$/.exec(value) ?? [];
  if (first === undefined && last === undefined) return advice;
  const [from, to] = [first, dots ? last : first].map((digits) => (digits === undefined ? undefined : Number(digits)));
  return (from ?? 0) > (to ?? Infinity) ? "Put the lower number first." : { kind, from, to };
}

const readChoice =
  (kind: "status" | "has", choices: readonly string[]): ValueReader =>
  (value) =>
    choices.includes(value.toLowerCase())
      ? ({ kind, value: value.toLowerCase() } as Condition)
      : suggestChoice(value, choices, "values");

const readCode =
  (
    kind: "country" | "type" | "language",
    parse: (text: string) => string | undefined,
    advise: (text: string) => string,
  ): ValueReader =>
  (text) => {
    const value = parse(text);
    return value === undefined ? advise(text) : { kind, value };
  };

export const VALUE_FIELDS: Record<string, ValueReader> = {
  country: readCode("country", parseCountry, () => "Give a code such as NO, or a name such as Norway."),
  type: readCode("type", parseWorkType, (text) => suggestChoice(text, WORK_TYPES, "types")),
  language: readCode("language", parseLanguage, adviseOnLanguage),
  status: readChoice("status", STATUS_VALUES),
  decided_by: (value) => ({ kind: "decided_by", value }),
  tag: (value) => ({ kind: "tag", value }),
  cluster: (value) =>
    /^[1-9]\d{0,8}$/.test(value)
      ? { kind: "cluster", cluster: Number(value), ids: [] }
      : "Give a number from read clusters.",
  year: (value) => readRange("year", value),
  citations: (value) => readRange("citations", value),
  has: readChoice("has", HAS_VALUES),
  cites: (value) => ({ kind: "cites", value }),
  cited_by: (value) => ({ kind: "cited_by", value }),
};
