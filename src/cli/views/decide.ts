import { counted } from "../../domain/text.js";
import type { Terminal } from "../terminal.js";
import type { Block, View } from "./view.js";

function decided(data: { ids: string[]; preview?: true }, terminal: Terminal, done: string, verb: string): Block[] {
  return [
    `${data.preview ? `Would ${verb}` : done} ${counted(data.ids.length, "paper")}.`,
    terminal.next(terminal.commandLine("read", "list", "--status", "candidate", "--limit", "20")),
  ];
}

export const accept: View<"curate accept"> = (data, terminal) => decided(data, terminal, "Accepted", "accept");
export const reject: View<"curate reject"> = (data, terminal) => decided(data, terminal, "Rejected", "reject");
export const reset: View<"curate reset"> = (data, terminal) => decided(data, terminal, "Reset", "reset");
