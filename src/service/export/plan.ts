import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { Context } from "../pipeline/context.js";
import type { Chunks, Writers } from "./ports.js";

/** The flags that only some formats take. */
export type Selection = { kind?: NetworkKind[]; scope?: Scope; since?: string };

/** `name` is relative to the output folder. A preview does not call `content`. */
export type PlannedFile = { name: string; content(writers: Writers): Chunks | Promise<Chunks> };

/** What an export would write, and how many networks or papers that covers. */
export type Plan = { files: PlannedFile[]; networks?: number; papers?: number };

/** An export format. `takes` names the one selection flag that applies to it. */
export type Format = {
  takes?: keyof Selection;
  /** Lists the files to write. It is called with the library closed. */
  plan(selection: Selection, context: Context): Promise<Plan>;
};
