// The schema of the envelope, which `b2g schema` publishes. Its types are in `envelope.ts`.

import * as z from "zod";
import { type ErrorCode, EXIT_CODES, SUBCODES, type Subcode } from "../../domain/common/errors.js";
import { CONTRACT_VERSION } from "./envelope.js";

export const workspaceSchema = z.object({ root: z.string(), source: z.enum(["flag", "env", "cwd"]) });

const indexUsage = z.object({
  requests: z.int(),
  retries: z.int(),
  reused: z.int(),
  credits: z.object({ value: z.number().nullable(), quality: z.enum(["reported", "estimated", "unavailable"]) }),
});
export const usageSchema = indexUsage.extend({
  by_index: z.record(z.string(), indexUsage).optional().describe("The same for each index that was asked"),
});

export const envelopeSchema = z.object({
  schema: z.literal(CONTRACT_VERSION),
  ok: z.boolean(),
  command: z.string(),
  exit_code: z.literal([0, ...new Set(Object.values(EXIT_CODES))]),
  data: z
    .looseObject({ workspace: workspaceSchema.optional(), usage: usageSchema.optional() })
    .describe("On success, as the command's output_schema says"),
  warnings: z.array(z.string()),
  error: z
    .object({
      code: z.enum(Object.keys(EXIT_CODES) as ErrorCode[]),
      message: z.string(),
      retryable: z.boolean(),
      subcode: z.enum(Object.keys(SUBCODES) as Subcode[]).optional(),
      retry_after_s: z.number().optional(),
      fix_command: z.string().optional().describe("A command line that runs as printed"),
    })
    .nullable(),
});
