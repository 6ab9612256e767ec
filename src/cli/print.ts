import { commandLine } from "../service/pipeline/command-line.js";
import type { Envelope } from "../service/pipeline/envelope.js";
import type { Host } from "../service/pipeline/ports.js";
import { foundWarning } from "../service/pipeline/steps.js";
import type { CommandName } from "../service/registry.js";
import { Terminal } from "./terminal.js";
import { wrapped } from "./text-width.js";
import type { Block } from "./views/common.js";
import { VIEWS } from "./views/index.js";

const PIPE_WIDTH = 160;
// Controls, and the marks that reorder a line.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const printable = (text: string): string => text.replace(UNPRINTABLE, " ");

function sanitised(value: unknown): unknown {
  if (typeof value === "string") return printable(value);
  if (Array.isArray(value)) return value.map(sanitised);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [printable(key), sanitised(member)]));
}

export const widthFor = (stream: NodeJS.WriteStream): number =>
  stream.columns || Number(process.env.COLUMNS) || PIPE_WIDTH;

/** One line for any reader: JSON leaves some controls and line separators raw. */
export function printJson(envelope: Envelope): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(envelope).replace(/[\u007f-\u009f\u2028\u2029]/g, escaped)}\n`);
}

/** Results to standard output; warnings and errors to standard error. */
export async function printForPeople(envelope: Envelope, host: Host): Promise<void> {
  const { workspace } = envelope.data;
  const terminalOn = (stream: NodeJS.WriteStream): Terminal => {
    const colour = Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
    return new Terminal(widthFor(stream), colour, host.directory, (...args) =>
      printable(commandLine(args, host, workspace)),
    );
  };
  const obvious = workspace?.root === host.directory ? foundWarning(workspace.root) : undefined;
  const remark = (style: "yellow" | "red" | "dim", label: string, text: string): void => {
    const lines = text.split("\n").map(printable);
    // Logs, a command to copy and a message that points at a column all need their lines as they are.
    const isProse = process.stderr.isTTY && style !== "dim" && lines.length === 1;
    const shown = isProse ? wrapped(lines[0], widthFor(process.stderr) - label.length - 1) : lines;
    console.error(
      `${terminalOn(process.stderr).style(style, label)} ${shown.join(isProse ? "\n".padEnd(label.length + 2) : "\n")}`,
    );
  };
  for (const warning of envelope.warnings) if (warning !== obvious) remark("yellow", "Warning:", printable(warning));
  if (!envelope.ok) {
    remark("red", "Error:", envelope.error.message);
    if (envelope.error.fix_command) remark("dim", "Try:", envelope.error.fix_command);
    return;
  }
  const terminal = terminalOn(process.stdout);
  const view = (await VIEWS[envelope.command as CommandName]()) as (data: unknown, terminal: Terminal) => Block[];
  const blocks = view(sanitised(envelope.data), terminal);
  if ("preview" in envelope.data)
    blocks.push(terminal.style("dim", "This was a preview: nothing was fetched or written."));
  // A terminal would break a long sentence within a word. A command to copy stays on one line.
  const fitted = (block: Block): Block =>
    typeof block === "string" && process.stdout.isTTY && !/\p{Cc}|\bb2g /u.test(block) && block.length > terminal.width
      ? terminal.paragraph(block)
      : block;
  const paragraphs = blocks.map((block) => [fitted(block) || []].flat().join("\n")).filter(Boolean);
  if (paragraphs.length > 0) process.stdout.write(`${paragraphs.join("\n\n")}\n`);
}
