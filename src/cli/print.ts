import { commandLine } from "../service/pipeline/command-line.js";
import type { Envelope } from "../service/pipeline/envelope.js";
import type { Host } from "../service/pipeline/ports.js";
import { implicitWorkspaceWarning } from "../service/pipeline/steps.js";
import type { CommandName } from "../service/registry.js";
import { getColumns } from "./output.js";
import { Terminal } from "./terminal.js";
import { loadTextLayout } from "./text-layout.js";
import type { Block } from "./views/common.js";
import { VIEWS } from "./views/index.js";

// Control characters, line separators and bidirectional overrides. In a title, they could corrupt the display.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const toPrintable = (text: string): string => text.replace(UNPRINTABLE, " ");

/** Replaces the unprintable characters in every string and key of a value. */
function sanitise(value: unknown): unknown {
  if (typeof value === "string") return toPrintable(value);
  if (Array.isArray(value)) return value.map(sanitise);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [toPrintable(key), sanitise(member)]));
}

/** Prints the command's view to standard output, and warnings and errors to standard error. */
export async function printForPeople(envelope: Envelope, host: Host): Promise<void> {
  const { workspace } = envelope.data;
  const layout = await loadTextLayout(JSON.stringify(envelope));
  const createTerminal = (stream: NodeJS.WriteStream): Terminal => {
    const colour = Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
    return new Terminal(getColumns(stream), layout, colour, host.directory, (...args) =>
      toPrintable(commandLine(args, host, workspace)),
    );
  };
  // The warning that names the workspace is left out when the workspace is the current directory.
  const redundantWarning = workspace?.root === host.directory ? implicitWorkspaceWarning(workspace.root) : undefined;
  const printMessage = (style: "yellow" | "red" | "dim", label: string, text: string): void => {
    const lines = text.split("\n").map(toPrintable);
    // Only one-line prose on a terminal is wrapped. Wrapping would damage a log, a command to copy, or a message
    // whose second line points at a column of the first.
    const isProse = process.stderr.isTTY && style !== "dim" && lines.length === 1;
    const shown = isProse ? layout.wrap(lines[0], getColumns(process.stderr) - label.length - 1) : lines;
    console.error(
      `${createTerminal(process.stderr).style(style, label)} ${shown.join(isProse ? "\n".padEnd(label.length + 2) : "\n")}`,
    );
  };
  for (const warning of envelope.warnings)
    if (warning !== redundantWarning) printMessage("yellow", "Warning:", toPrintable(warning));
  if (!envelope.ok) {
    printMessage("red", "Error:", envelope.error.message);
    if (envelope.error.fix_command) printMessage("dim", "Try:", envelope.error.fix_command);
    return;
  }
  const terminal = createTerminal(process.stdout);
  const view = (await VIEWS[envelope.command as CommandName]()) as (data: unknown, terminal: Terminal) => Block[];
  const blocks = view(sanitise(envelope.data), terminal);
  const { lifted_by } = envelope.data as { lifted_by?: string };
  if (lifted_by?.startsWith("--offset"))
    blocks.push(terminal.style("dim", `Cut to fit --max-bytes. ${lifted_by} goes on.`));
  if ("preview" in envelope.data)
    blocks.push(terminal.style("dim", "This was a preview: nothing was fetched or written."));
  // Wrap long sentences, which the terminal would break inside a word. Styled text and commands stay on one line.
  const wrapIfLong = (block: Block): Block =>
    typeof block === "string" && process.stdout.isTTY && !/\p{Cc}|\bb2g /u.test(block) && block.length > terminal.width
      ? terminal.paragraph(block)
      : block;
  const paragraphs = blocks.map((block) => [wrapIfLong(block) || []].flat().join("\n")).filter(Boolean);
  if (paragraphs.length > 0) process.stdout.write(`${paragraphs.join("\n\n")}\n`);
}
