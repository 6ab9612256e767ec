// How a command is declared: with `defineQuery` if it only reads, with `defineChange` if it writes.

import * as z from "zod";
import type { Cycle, State } from "../../domain/records/cycle.js";
import type { Library, Transaction } from "../ports.js";
import type { RunInfo } from "../search/ports.js";
import type { Context } from "./context.js";
import { integer, limit } from "./flags.js";
import type { Effects } from "./help.js";
import type { Listing } from "./paging.js";

/** The open transaction that a command's `execute` writes in. */
export type Commit = {
  library: Library;
  /** The log's number for this command, its round and its time. */
  runInfo: RunInfo;
  /** The review's state and round before this command. */
  before: Cycle;
  /**
   * The state and round that the `transition` step will store. Only a command that declares `setsCycle` may change
   * them.
   */
  after: Cycle;
};

type Description<Input extends z.ZodObject, Output extends z.ZodType> = {
  name: string;
  summary: string;
  /** Text that follows the summary in `--help` and MCP. */
  details?: string;
  /** Complete command lines, starting with `b2g`. */
  examples: string[];
  /** Keys are the flags' names in snake case: see `flags.ts`. */
  input: Input;
  /** Only the catalog and the types use it. A query that must start quickly gives it as a getter, which a call never runs. */
  output: Output;
  effects: Effects;
  /** Checks how flags are combined, and throws a usage error if they conflict. */
  check?(input: z.output<Input>): void;
};

/** A command that changes nothing. */
type Query<Input extends z.ZodObject, Output extends z.ZodType> = Description<Input, Output> & {
  run(input: z.output<Input>, context: Context): Promise<z.output<Output>>;
};

type Previewed<Input extends z.ZodObject> = z.output<Input> & { preview?: boolean };

/** A command that writes. Each method is called by the step of the same name in `steps.ts`. */
type Change<Input extends z.ZodObject, Output extends z.ZodType, Preview extends z.ZodType, Fetched, Computed> = Omit<
  Description<Input, Output>,
  "check"
> & {
  check?(input: Previewed<Input>): void;
  /** The shape of a preview, where it is not that of `output`. */
  previewOutput?: Preview;
  /** Whether this call needs a workspace to exist. By default, unless `effects.workspace` is `none`. */
  needsWorkspace?(input: Previewed<Input>): boolean;
  /** Reports what the command would do, without writing or using the network. */
  preview(input: z.output<Input>, context: Context): Promise<z.output<NoInfer<Preview>>>;
  /** Whether this call fetches. By default it does, if there is a `fetch`. */
  fetches?(input: z.output<Input>): boolean;
  fetch?(input: z.output<Input>, context: Context): Promise<Fetched>;
  /** Does the slow work while the library is closed. `fetched` is undefined if this call did not fetch. */
  compute?(input: z.output<Input>, context: Context, fetched: Fetched | undefined): Promise<Computed>;
  /** Whether this call commits. If not, `run` is called instead of `execute`, with no lock, transition or log entry. */
  commits?(input: z.output<Input>): boolean;
  run?(input: z.output<Input>, context: Context, computed: Computed): Promise<z.output<Output>>;
  /** Opens the transaction, for a command that creates its library instead of using an existing workspace's. */
  lock?(input: z.output<Input>, context: Context, computed: Computed): Promise<Transaction>;
  /**
   * Writes to the library. Another command may have written since `compute`, so look papers up again and check
   * revisions here.
   */
  execute?(input: z.output<Input>, context: Context, commit: Commit, computed: Computed): Promise<z.output<Output>>;
  /** The state that this call enters, where that depends on the flags. */
  transition?(input: z.output<Input>): State | null;
  /** Set by a command whose `execute` assigns `commit.after`. It is the explanation that `schema plan` prints. */
  setsCycle?: string;
};

/** Any declaration, as the pipeline sees it. */
export type Command = Omit<Change<z.ZodObject, z.ZodType, z.ZodType, unknown, unknown>, "preview"> &
  Partial<Pick<Change<z.ZodObject, z.ZodType, z.ZodType, unknown, unknown>, "preview">> & { listing?: Listing };

/**
 * A command with its input and output types attached, for the views and the programming interface. `types` has no value
 * at run time.
 */
export type Declared<Input, Data> = Command & { types?: { input: Input; data: Data } };

export function defineQuery<Input extends z.ZodObject, Output extends z.ZodType>(
  query: Query<Input, Output>,
): Declared<z.input<Input>, z.output<Output>> {
  return query as Command;
}

/** Declares a query that lists. The pipeline gives it `--offset` and `--max-bytes`, and `next_offset` in its data. */
export function defineListing<Input extends z.ZodObject, Output extends z.ZodType>(
  query: Query<Input, Output> & { listing: Listing },
): Declared<
  z.input<Input> & { offset?: number; max_bytes?: number | "all" },
  z.output<Output> & { truncated: boolean; next_offset: number | null }
> {
  const input = query.input.extend({
    offset: query.input.shape.offset ?? integer("Skip this many first").default(0),
    max_bytes: limit("Cut the list between items so that the JSON fits in this many bytes").optional(),
  });
  return { ...query, input } as Command;
}

/** Declares a command that writes, and gives it the `--preview` flag. */
export function defineChange<
  Input extends z.ZodObject,
  Output extends z.ZodType,
  Preview extends z.ZodType = Output,
  Fetched = undefined,
  Computed = Fetched,
>(
  change: Change<Input, Output, Preview, Fetched, Computed>,
): Declared<
  z.input<Input> & { preview?: boolean },
  (z.output<Output> & { preview?: undefined }) | (z.output<Preview> & { preview: true })
> {
  const preview = z
    .boolean()
    .optional()
    .meta({ description: "Report what would happen; write nothing and fetch nothing", alias: "--dry-run" });
  return { ...change, input: change.input.extend({ preview }) } as Command;
}

/** The usual values for a command's `effects`. */
export const READS: Effects = { workspace: "read", network: "never", transition: null, idempotent: true };
export const NO_WORKSPACE: Effects = { ...READS, workspace: "none" };
export const WRITES: Effects = { ...READS, workspace: "write" };
