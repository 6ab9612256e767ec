import type { Status } from "../../domain/decision.js";
import type { Paper, PaperField, PaperRef, Scope } from "../../domain/paper.js";
import type { SourceRecord } from "../../domain/record.js";

/** Every condition given must hold. */
export type PaperFilter = {
  keys?: readonly number[];
  ids?: readonly string[];
  scope?: Scope;
  status?: Status;
  isSeed?: boolean;
  year?: number;
  /** A piece of the title, whatever its case and accents. */
  title?: string;
  /** A piece of the title, the abstract or a keyword. */
  text?: string;
};

export type PaperPage = { sort?: "year" | "citations" | "title"; limit?: number; offset?: number };

export interface PaperReader {
  count(filter?: PaperFilter): Promise<number>;
  /** In no order, and much cheaper than `list`. */
  keys(filter?: PaperFilter): Promise<Int32Array>;
  /** Only the fields asked for are read. Ordered by id, unless sorted; ties by id. */
  list<Field extends PaperField>(
    fields: readonly Field[],
    filter?: PaperFilter,
    page?: PaperPage,
  ): Promise<(PaperRef & Pick<Paper, Field>)[]>;
  /** For each name, the papers that it stands for: by id (present or former), DOI, OpenAlex id or PMID. */
  locate(names: readonly string[]): Promise<PaperRef[][]>;
  /** Each paper's records merged into one, with every field, in the order of `keys`. */
  merged(keys: readonly number[]): Promise<SourceRecord[]>;
  /** What a paper cites and which papers cite it: OpenAlex ids where there are any, else our own. */
  links(key: number): Promise<{ references: string[]; citers: string[] }>;
  /** A hash of the papers' content and status; of the whole library without a scope. */
  corpusHash(scope?: Scope): Promise<string>;
}
