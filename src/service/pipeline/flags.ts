import * as z from "zod";

/*
 * Builders for a command's input. The key `max_results` is the flag `--max-results`.
 * `.meta()` may add `alias` ("--from-bib", "-n") or `positional: true`; `value` names the flag's value in help.
 */

export const toggle = (description: string) => z.boolean().optional().meta({ description });

export const text = (value: string, description: string) => z.string().regex(/\S/).meta({ description, value });

export const texts = (value: string, description: string) =>
  z.array(z.string().regex(/\S/)).min(1).meta({ description, value });

export const integer = (description: string, least = 0, most = 2 ** 31 - 1) =>
  z.int().min(least).max(most).meta({ description, value: "N" });

export const year = (description: string) => integer(description, 0, 9999).meta({ description, value: "YEAR" });

export const choice = <const Choices extends readonly [string, ...string[]]>(choices: Choices, description: string) =>
  z.enum(choices).meta({ description });

/** Several of `choices`; on a command line also with commas between them. */
export const choices = <const Choices extends readonly [string, ...string[]]>(all: Choices, description: string) =>
  z.array(z.enum(all)).min(1).meta({ description });

export const limit = (description: string, least = 1) =>
  z.union([z.int().min(least), z.literal("all")]).meta({ description, value: "N|all" });

/** Turns a limit flag's value into a number. `all` and an absent limit are `Infinity`. */
export const limitToNumber = (value: number | "all" | undefined): number =>
  typeof value === "number" ? value : Infinity;

export const paperNames = (description: string) =>
  texts("ID", `${description}: paper ids, DOIs, OpenAlex ids or PMIDs; - reads them from standard input`);

export const actor = () => text("NAME", "Who is deciding. The name is recorded as given, and not verified");
