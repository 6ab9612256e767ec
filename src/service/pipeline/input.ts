import type * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { suggestChoice } from "../../domain/common/suggestion.js";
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

/** Explains one validation issue in terms of the flag that caused it. */
function explainIssue(issue: z.core.$ZodIssue, flags: Flag[], input: Record<string, unknown>): string {
  if (issue.code === "unrecognized_keys") {
    const keys = flags.map((flag) => flag.key);
    return `There is no input named ${issue.keys[0]}. ${suggestChoice(issue.keys[0], keys, "inputs")}`;
  }
  const flag = flags.find(({ key }) => key === issue.path[0]);
  if (flag === undefined) return "The input must be an object of named values.";
  const given = input[flag.key];
  if (given === undefined) return `${flag.name} is required. ${flag.description}.`;
  if (flag.repeats && !Array.isArray(given)) return `${flag.key} takes a list.`;
  const value = Array.isArray(given) && flag.repeats ? given[Number(issue.path[1])] : given;
  if (value === undefined) return `${flag.name} needs at least one value.`;
  const problem = `${flag.name} cannot be ${shorten(JSON.stringify(value), 80)}`;
  if (flag.choices) return `${problem}. ${suggestChoice(String(value), flag.choices)}`;
  if (issue.code === "too_small")
    return `${problem}: it must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
  if (issue.code === "too_big") return `${problem}: it must be at most ${issue.maximum}.`;
  if (issue.code === "custom") return `${problem}: ${issue.message}.`;
  const isDate = issue.code === "invalid_format" && issue.format === "date";
  return `${problem}: it takes ${isDate ? "a date, YYYY-MM-DD" : EXPECTED[flag.type]}.`;
}

/** Validates a command's input and fills in its defaults. The usage error names the flag and what it takes. */
export async function validateInput(command: Command, input: unknown): Promise<Record<string, unknown>> {
  const result = command.input.strict().safeParse(input, { jitless: true });
  if (result.success) {
    command.check?.(result.data);
    return result.data;
  }
  const flags = (await import("./json-schema.js")).describeFlags(command.input);
  const messages = result.error.issues.map((issue) => explainIssue(issue, flags, input as Record<string, unknown>));
  throw usageError([...new Set(messages)].slice(0, 3).join(" "), { fix: [...command.name.split(" "), "--help"] });
}
