// The bundler replaces this module by its result, so help and parsing load no declaration.
import * as z from "zod";
import type { Catalog, CommandEntry, Flag, JsonSchema } from "./catalog-types.js";
import type { Command } from "./command.js";
import { flagName } from "./command-line.js";
import { envelopeSchema, usageSchema, workspaceSchema } from "./envelope-schema.js";
import { inputSchemaOf, outputSchemaOf } from "./json-schema.js";
import { COMMAND_NAMES, loadCommand } from "./registry.js";

function flagOf(key: string, property: JsonSchema, required: boolean): Flag {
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

/** Every shape that `data` can take on success, with the keys that the pipeline adds. */
function dataSchemaOf(command: Command): z.ZodType {
  const common = {
    ...(command.effects.workspace !== "none" && !command.lock && { workspace: workspaceSchema.optional() }),
    ...(command.effects.network !== "never" && { usage: usageSchema }),
  };
  const variants = (schema: z.ZodType, more: z.ZodRawShape): z.ZodObject[] =>
    ((schema instanceof z.ZodUnion ? schema.options : [schema]) as z.ZodObject[]).map((variant) =>
      variant.extend({ ...more, ...common }),
    );
  const shapes = command.previewOutput
    ? [...variants(command.output, {}), ...variants(command.previewOutput, { preview: z.literal(true) })]
    : variants(command.output, command.preview ? { preview: z.literal(true).optional() } : {});
  return shapes.length === 1 ? shapes[0] : z.union(shapes);
}

function entryOf(command: Command): CommandEntry {
  const { properties = {}, required = [] } = z.toJSONSchema(command.input, { io: "input" });
  return {
    name: command.name,
    summary: command.summary,
    details: command.details,
    flags: Object.entries(properties).map(([key, property]) =>
      flagOf(key, property as JsonSchema, required.includes(key)),
    ),
    input_schema: inputSchemaOf(command.input),
    output_schema: outputSchemaOf(dataSchemaOf(command)),
    effects: command.effects,
    examples: command.examples,
  };
}

export async function loadCatalog(): Promise<Catalog> {
  const commands = await Promise.all(COMMAND_NAMES.map(loadCommand));
  return { commands: commands.map(entryOf), envelope: outputSchemaOf(envelopeSchema) };
}
