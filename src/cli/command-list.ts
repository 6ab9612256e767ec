// The build replaces this module by its result (scripts/build/catalog.mjs).
import { loadCatalog } from "../service/catalog.js";
import type { CommandEntry } from "../service/pipeline/help.js";

/** What parsing and help need to know of a command. The JSON Schemas, which are most of the catalog, are left out. */
export type CommandInfo = Omit<CommandEntry, "input_schema" | "output_schema">;

export async function loadCommandList(): Promise<CommandInfo[]> {
  const { commands } = await loadCatalog();
  return commands.map(({ input_schema: _input, output_schema: _output, ...info }) => info);
}
