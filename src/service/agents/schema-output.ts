import * as z from "zod";
import { STATES } from "../../domain/records/cycle.js";

/** The schema of what `b2g schema` returns. */
export function buildSchemaOutput() {
  const anyObject = z.looseObject({});

  const flag = z.object({
    name: z.string(),
    key: z.string(),
    type: z.enum(["boolean", "string", "integer", "number", "limit"]),
    description: z.string(),
    value: z.string().optional(),
    alias: z.string().optional(),
    positional: z.literal(true).optional(),
    required: z.literal(true).optional(),
    repeats: z.literal(true).optional(),
    choices: z.array(z.string()).optional(),
    default: z.unknown().optional(),
  });

  const command = z.object({
    name: z.string(),
    summary: z.string(),
    details: z.string().optional(),
    flags: z.array(flag),
    input_schema: anyObject,
    output_schema: anyObject,
    effects: z.object({
      workspace: z.enum(["none", "read", "write"]),
      network: z.enum(["never", "sometimes", "always"]),
      transition: z.enum(STATES).nullable(),
      idempotent: z.boolean(),
      destructive: z.literal(true).optional(),
    }),
    examples: z.array(z.string()),
  });

  const briefCommand = z.object({ name: z.string(), summary: z.string(), flags: z.array(z.string()) });

  // The keys that are returned only when no command is named.
  const overview = z.object({
    surface_summary: z.string(),
    envelope_schema: anyObject,
    environment: z.array(z.object({ name: z.string(), meaning: z.string() })),
    exit_codes: z.array(z.object({ code: z.int(), name: z.string(), meaning: z.string() })),
    subcodes: z.array(
      z.object({
        subcode: z.string(),
        code: z.string(),
        exit_code: z.int(),
        retryable: z.boolean(),
        meaning: z.string(),
        action: z.string(),
      }),
    ),
    cycle: z.object({
      verbs: z.array(z.object({ name: z.string(), summary: z.string() })),
      states: z.array(
        z.object({ state: z.enum(STATES).nullable(), entered_by: z.array(z.string()), next_best_action: z.string() }),
      ),
    }),
  });

  return z.union([
    z.object({ contract_version: z.string(), ...overview.partial().shape, commands: z.array(command) }),
    z.object({
      contract_version: z.string(),
      brief: z.literal(true),
      surface_summary: z.string(),
      commands: z.array(briefCommand),
    }),
  ]);
}
