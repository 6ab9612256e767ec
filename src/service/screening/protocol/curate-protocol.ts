import * as z from "zod";
import { formatList } from "../../../domain/common/text.js";
import { STAGES } from "../../../domain/records/decision.js";
import { DEFAULT_PROTOCOL, type Protocol } from "../../../domain/screening/protocol.js";
import { type Commit, defineChange, WRITES } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { actor, text } from "../../pipeline/flags.js";
import { protocolSchema } from "./protocol.js";
import { parseProtocol } from "./protocol-file.js";

const input = z.object({
  file: text("FILE", "The protocol, in YAML").meta({ positional: true }),
  by: actor().optional(),
});

const output = z.object({
  version: z.int(),
  changed: z.array(z.string()).describe("The keys that differ from the version before"),
  protocol: protocolSchema,
});

async function readProtocolFile({ file }: z.output<typeof input>, { ports }: Context): Promise<Protocol> {
  const path = ports.host.resolvePath(file);
  return parseProtocol(await ports.inputFiles.readYaml(path), path);
}

function warnOfChanges(before: Protocol, after: Protocol, context: Context): void {
  const lowered = STAGES.filter((stage) => after.screeners[stage] < before.screeners[stage]);
  if (lowered.length > 0)
    context.warn(`With fewer screeners at ${formatList(lowered)}, a paper that waits is decided at its next vote.`);
  const dropped = before.reasons.filter((reason) => !after.reasons.includes(reason));
  if (dropped.length > 0)
    context.warn(`No longer among the reasons: ${formatList(dropped)}. Papers that were rejected for one keep it.`);
}

/** Stores the protocol as a new version, unless it is the one in force. Without `commit`, it is a preview. */
function store(protocol: Protocol, context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async ({ screening }) => {
    const stored = await screening.protocol();
    const before = stored?.protocol ?? DEFAULT_PROTOCOL;
    const keys = Object.keys(protocol) as (keyof Protocol)[];
    const changed = keys.filter((key) => JSON.stringify(protocol[key]) !== JSON.stringify(before[key]));
    if (stored && changed.length === 0) return { version: stored.version, changed, protocol };
    warnOfChanges(before, protocol, context);
    const version = (stored?.version ?? 0) + 1;
    await commit?.library.screening.addProtocol(version, protocol, commit.runInfo);
    return { version, changed, protocol };
  });
}

export default defineChange({
  name: "curate protocol",
  summary: "Store the review's question, criteria, number of screeners, reasons and fields",
  details:
    "Every key is optional: question; criteria and highlight, each {include: [...], exclude: [...]}; screeners, such " +
    "as {screening: 2, fulltext: 2}; reasons, a list in order of precedence; fields, such as {sites: number, country: " +
    "text, design: [cohort, trial]}. A new version changes no status, and decisions made before it count as rulings.",
  examples: ["b2g curate protocol protocol.yaml"],
  input,
  output,
  effects: WRITES,
  preview: async (flags, context) => store(await readProtocolFile(flags, context), context),
  compute: readProtocolFile,
  execute: (_, context, commit, protocol) => store(protocol, context, commit),
});
