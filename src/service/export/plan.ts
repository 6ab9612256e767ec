import type { NetworkKind } from "../../domain/networks/network.js";
import type { ReportFlags } from "../analyses/report.js";
import type { Context } from "../pipeline/context.js";
import type { Chunks, Writers } from "./ports.js";

/** The flags that only some formats take. */
export type Selection = ReportFlags & { kind?: NetworkKind[]; since?: string };

/** `name` is relative to the output folder. A preview does not call `content`. */
export type PlannedFile = { name: string; content(writers: Writers): Chunks | Promise<Chunks> };

/** What an export would write, and how many networks or papers that covers. */
export type Plan = {
  files: PlannedFile[];
  networks?: number;
  papers?: number;
  /** Matches the files of an earlier export that this one outdates even if it does not write them again. */
  replaces?: RegExp;
};

/** An export format. `takes` names the selection flags that apply to it. */
export type Format = {
  takes?: (keyof Selection)[];
  /** Lists the files to write. It is called with the library closed. */
  plan(selection: Selection, context: Context): Promise<Plan>;
};
