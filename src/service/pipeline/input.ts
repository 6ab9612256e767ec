import type * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { suggestion } from "../../domain/common/suggestion.js";
import { shorten } from "../../domain/common/text.js";
import type { Command } from "./command.js";
import type { Flag } from "./help.js";

const EXPECTED: Record<Flag["type"], string> = {
  boolean: "true or false",
  string: "text that is not blank",
  integer: "a whole number",
  number: "a number",
  limit: "a whole number or all",
};

function complaint(issue: z.core.$ZodIssue, flags: Flag[], input: Record<string, unknown>): string {
  if (issue.code === "unrecognized_keys") {
    const keys = flags.map((flag) => flag.key);
    return `There is no input named ${issue.keys[0]}. ${suggestion(issue.keys[0], keys, "inputs")}`;
  }
  const flag = flags.find(({ key }) => key === issue.path[0]);
  if (flag === undefined) return "The input must be an object of named values.";
  const given = input[flag.key];
  if (given === undefined) return `${flag.name} is required. ${flag.description}.`;
  if (flag.repeats && !Array.isArray(given)) return `${flag.key} takes a list.`;
  const value = Array.isArray(given) && flag.repeats ? given[Number(issue.path[1])] : given;
  if (value === undefined) return `${flag.name} needs at least one value.`;
  const refusal = `${flag.name} cannot be ${shorten(JSON.stringify(value), 80)}`;
  if (flag.choices) return `${refusal}. ${suggestion(String(value), flag.choices)}`;
  if (issue.code === "too_small")
    return `${refusal}: it must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
  if (issue.code === "too_big") return `${refusal}: it must be at most ${issue.maximum}.`;
  if (issue.code === "custom") return `${refusal}: ${issue.message}.`;
  const isDate = issue.code === "invalid_format" && issue.format === "date";
  return `${refusal}: it takes ${isDate ? "a date, YYYY-MM-DD" : EXPECTED[flag.type]}.`;
}

/** The input with its defaults, or a usage error that names the flag and what it takes. */
export async function validInput(command: Command, input: unknown): Promise<Record<string, unknown>> {
  const result = command.input.strict().safeParse(input, { jitless: true });
  if (result.success) {
    command.check?.(result.data);
    return result.data;
  }
  const flags = (await import("./json-schema.js")).describeFlags(command.input);
  const complaints = result.error.issues.map((issue) => complaint(issue, flags, input as Record<string, unknown>));
  throw usageError([...new Set(complaints)].slice(0, 3).join(" "), { fix: [...command.name.split(" "), "--help"] });
}
