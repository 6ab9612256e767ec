// The catalog describes every command as plain data. The bundler replaces this module with its result, so that help and
// argument parsing need not load the commands.
import * as z from "zod";
import type { Command } from "./pipeline/command.js";
import { envelopeSchema, usageSchema, workspaceSchema } from "./pipeline/envelope-schema.js";
import type { Catalog, CommandEntry } from "./pipeline/help.js";
import { describeFlags, toInputSchema, toOutputSchema } from "./pipeline/json-schema.js";
import { truncation } from "./pipeline/truncation.js";
import { COMMAND_NAMES, loadCommand } from "./registry.js";

/** Every shape that `data` can take on success, with the keys that the pipeline adds. */
function buildDataSchema(command: Command): z.ZodType {
  const common = {
    ...(command.listing && {
      ...truncation,
      next_offset: z.int().nullable().describe("The --offset of the next page; null at the end"),
    }),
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

function describeCommand(command: Command): CommandEntry {
  return {
    name: command.name,
    summary: command.summary,
    details: command.details,
    flags: describeFlags(command.input),
    input_schema: toInputSchema(command.input),
    output_schema: toOutputSchema(buildDataSchema(command)),
    effects: command.effects,
    examples: command.examples,
  };
}

export async function loadCatalog(): Promise<Catalog> {
  const commands = await Promise.all(COMMAND_NAMES.map(loadCommand));
  return { commands: commands.map(describeCommand), envelope: toOutputSchema(envelopeSchema) };
}
