import type { NetworkKind } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import type { Context } from "../pipeline/context.js";
import type { Chunks, Writers } from "./ports.js";

/** The flags that only some formats take. */
export type Selection = { kind?: NetworkKind[]; scope?: Scope };

/** `name` is relative to the output folder. `content` is not asked for by a preview. */
export type PlannedFile = { name: string; content(writers: Writers): Chunks | Promise<Chunks> };

/** What an export would write, and how many networks or papers that covers. */
export type Plan = { files: PlannedFile[]; networks?: number; papers?: number };

export type Format = {
  takes?: keyof Selection;
  /** Called with the library closed. */
  plan(selection: Selection, context: Context): Promise<Plan>;
};
