// What the commands that use the protocol share.
import * as z from "zod";
import { STAGES } from "../../../domain/records/decision.js";
import { DEFAULT_PROTOCOL, type Protocol } from "../../../domain/screening/protocol.js";
import type { LibraryReader } from "../../ports.js";

const texts = z.array(z.string());
const includeAndExclude = z.object({ include: texts, exclude: texts });

export const protocolSchema = z.object({
  question: z.string().nullable(),
  criteria: includeAndExclude,
  screeners: z.record(z.enum(STAGES), z.int()).describe("How many people vote on each paper at each stage"),
  reasons: texts.describe("The reasons for rejecting a paper, in order of precedence"),
  highlight: includeAndExclude,
  fields: z.record(z.string(), z.union([z.enum(["text", "number"]), texts])),
});

/** The protocol in force, or the defaults if the workspace has none. */
export const readProtocolOrDefault = async ({ screening }: LibraryReader): Promise<Protocol> =>
  (await screening.protocol())?.protocol ?? DEFAULT_PROTOCOL;
