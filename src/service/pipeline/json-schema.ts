// Converts the commands' Zod schemas to compact JSON Schemas and to descriptions of their flags.

import * as z from "zod";
import { flagName } from "./command-line.js";
import type { Flag, JsonSchema } from "./help.js";

const SAFE_BOUNDS: unknown[] = [Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, 2 ** 31 - 1];
const NESTED = ["items", "additionalProperties", "anyOf", "oneOf", "allOf", "prefixItems"];
const FLAG_HINTS = ["value", "alias", "positional"];

/** Shortens `anyOf: [{type: "string"}, {type: "null"}]` to the equivalent `type: ["string", "null"]`. */
function withTypeList({ anyOf, ...rest }: JsonSchema): JsonSchema {
  const options = anyOf as JsonSchema[];
  const typeOnly = options.filter((option) => Object.keys(option).join() === "type");
  const [detailed, ...others] = options.filter((option) => !typeOnly.includes(option));
  if (others.length > 0 || (detailed && (!detailed.type || "enum" in detailed || "const" in detailed)))
    return { anyOf, ...rest };
  return { ...detailed, type: [...new Set(options.flatMap((option) => option.type))], ...rest };
}

/**
 * Drops keywords that only lengthen a schema. `additionalProperties: false` goes too, because results may gain keys;
 * input schemas add it back.
 */
function trimSchema(schema: JsonSchema): JsonSchema {
  const kept: JsonSchema = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (keyword === "$schema" || FLAG_HINTS.includes(keyword)) continue;
    if (keyword === "additionalProperties" && value === false) continue;
    if (keyword === "pattern" && "format" in schema) continue;
    if (/^m..imum$/.test(keyword) && SAFE_BOUNDS.includes(value)) continue;
    if (keyword === "properties") {
      const properties = Object.entries(value as Record<string, JsonSchema>);
      kept.properties = Object.fromEntries(properties.map(([key, property]) => [key, trimSchema(property)]));
    } else if (NESTED.includes(keyword) && typeof value === "object") {
      kept[keyword] = Array.isArray(value) ? value.map(trimSchema) : trimSchema(value as JsonSchema);
    } else kept[keyword] = value;
  }
  return kept.anyOf ? withTypeList(kept) : kept;
}

export const toOutputSchema = (schema: z.ZodType): JsonSchema => trimSchema(z.toJSONSchema(schema));

export const toInputSchema = (schema: z.ZodObject): JsonSchema => ({
  ...trimSchema(z.toJSONSchema(schema, { io: "input" })),
  additionalProperties: false,
});

function describeFlag(key: string, property: JsonSchema, required: boolean): Flag {
  const item = (property.items ?? property) as JsonSchema;
  const value = (property.value ?? key.toUpperCase()) as string;
  const type = (item.anyOf ? "limit" : item.type) as Flag["type"];
  return {
    name: property.positional ? value : flagName(key),
    key,
    type,
    description: property.description as string,
    value: type === "boolean" || property.positional ? undefined : value,
    alias: property.alias as string | undefined,
    positional: property.positional as true | undefined,
    required: required || undefined,
    repeats: property.type === "array" || undefined,
    choices: item.enum as string[] | undefined,
    default: property.default,
  };
}

/** The command-line flags of a command's input. */
export function describeFlags(input: z.ZodObject): Flag[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
  return Object.entries(properties).map(([key, property]) =>
    describeFlag(key, property as JsonSchema, required.includes(key)),
  );
}
