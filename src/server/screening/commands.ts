// The commands that the screening page may run, and what it is told of their results.
import { usageError } from "../../domain/common/errors.js";
import { isSameVoter } from "../../domain/screening/votes.js";
import { type Envelope, failureEnvelope } from "../../service/pipeline/envelope.js";
import type { Ports } from "../../service/ports.js";
import type { CommandName, DataOf } from "../../service/registry.js";
import { runCommand, runDeclaration } from "../../service/run.js";
import { PAGE_QUERIES } from "../../service/screening/page/queries.js";

export type PageRequest = { command: string; input: Record<string, unknown> };

/** `inputs` are the flags that the page may give. None names a file. `reply` picks the part of `data` that it gets. */
type Allowed = { inputs: string[]; reply(data: never): object };

/** A change's `data` is withheld: it says whether a vote decided the paper or conflicts, and so how others voted. */
const change = (...inputs: string[]): Allowed => ({ inputs: ["ids", "by", ...inputs], reply: () => ({}) });
const query = (...inputs: string[]): Allowed => ({ inputs, reply: (data) => data });

/** The full-text view asks for these, so the list of included studies and each report's status are left out. */
const pickSuggestions = ({ suggested }: DataOf<"read studies">): object => ({
  suggested: suggested.map(({ reason, reports }) => ({
    reason,
    reports: reports.map(({ id, title, year }) => ({ id, title, year })),
  })),
});

const ALLOWED = new Map<string, Allowed>(
  Object.entries({
    "curate accept": change("stage", "note", "final"),
    "curate reject": change("stage", "reason", "note", "final"),
    "curate maybe": change("stage", "note"),
    "curate reset": change("stage", "own"),
    "curate tag": change("add", "remove"),
    "curate set": change("field"),
    "curate link": change(),
    "curate unlink": change(),
    "curate merge": change(),
    "curate split": change(),
    "read conflicts": query("limit"),
    "read duplicates": query("limit"),
    "read progress": query("stage"),
    "read prisma": query(),
    "read studies": { inputs: [], reply: pickSuggestions },
  } satisfies Partial<Record<CommandName, Allowed>>),
);

export const refuse = (command: string, message: string): Envelope =>
  failureEnvelope(command, usageError(message), () => "");

/** Runs one of the page's requests. If the server was started with `--by`, it acts under no other name. */
export async function runPageRequest(
  { command, input }: PageRequest,
  { workspace, by }: { workspace: string; by: string | null },
  ports: Ports,
): Promise<Envelope> {
  if (by !== null && "by" in input && !isSameVoter(String(input.by), by))
    return refuse(command, `This server was started for ${by}, and acts under no other name.`);
  const pageQuery = PAGE_QUERIES.find(({ name }) => name === command);
  if (pageQuery) return runDeclaration(pageQuery, { command, input, workspace }, ports);

  const allowed = ALLOWED.get(command);
  if (!allowed) return refuse(command, `The screening page cannot run ${command}. Use the command line.`);
  const other = Object.keys(input).find((key) => !allowed.inputs.includes(key));
  if (other !== undefined) return refuse(command, `The screening page cannot give ${other} to ${command}.`);
  const named = by !== null && allowed.inputs.includes("by") ? { ...input, by } : input;
  const envelope = await runCommand({ command, input: named, workspace }, ports);
  return envelope.ok ? { ...envelope, data: allowed.reply(envelope.data as never) } : { ...envelope, data: {} };
}
