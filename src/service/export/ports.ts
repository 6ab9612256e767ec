import type { Table } from "../../domain/common/table.js";
import type { Network } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import type { Paper, PaperField, PaperRef } from "../../domain/records/paper.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Report } from "../analyses/ports.js";
import type { PaperFilter } from "../papers/ports.js";
import type { MethodsFacts, PrismaAppendix, PrismaReport, RecallCurve } from "../prisma/ports.js";

export type ExportedPaper = { id: string; status: Status; isSeed: boolean; record: SourceRecord };

/** A paper with its citation key. */
export type KeyedPaper = ExportedPaper & { key: string };

/** Rows that wait in a temporary file. They can be read once, even after the library is closed. Then call `discard`. */
export type Spooled<Row> = { batches: AsyncIterable<Row[]>; discard(): void };

/** Reads more papers than would fit in memory. */
export interface BulkReader {
  /** In id order. Their reference lists may be missing. */
  exportedPapers(filter: PaperFilter): Promise<Spooled<KeyedPaper>>;
  /** The given fields of these papers, in the order of `keys`. */
  listInOrder<Field extends PaperField>(
    fields: readonly Field[],
    keys: readonly number[],
  ): Promise<Spooled<PaperRef & Pick<Paper, Field>>>;
}

export type NamedCount = { name: string; count: number };

/** Summary counts of the papers in a build's scope. */
export type CorpusOverview = {
  papers: number;
  accepted: number;
  /** Oldest first. */
  years: { year: number; count: number }[];
  coverage: { doi: number; abstract: number; references: number };
  venues: NamedCount[];
  authors: NamedCount[];
};

export type ReadingListEntry = {
  position: number;
  id: string;
  title: string | null;
  year: number | null;
  cluster: number;
  role: string;
  why: string;
};

/** What the HTML page shows besides its maps. */
export type PageContent = {
  title: string;
  overview: CorpusOverview;
  reading: ReadingListEntry[];
  /** Reads the papers that are on the maps. It is called once the maps are laid out. */
  papers(ids: string[]): Promise<ExportedPaper[]>;
};

/** A file's content. An iterable is produced piece by piece while the file is written. */
export type Chunks = string | Iterable<string | Uint8Array> | AsyncIterable<string>;

export type RecordWriter = "bibtex" | "ris" | "cslJson" | "jsonl";

export interface Writers extends Record<RecordWriter, (batches: AsyncIterable<KeyedPaper[]>) => Chunks> {
  graphml(network: Network): Chunks;
  nodesCsv(network: Network): Chunks;
  edgesCsv(network: Network): Chunks;
  vosviewer(network: Network): Promise<Chunks>;
  /** The papers in `reading` are always among those drawn. */
  svg(network: Network, reading: ReadingListEntry[]): Promise<Chunks>;
  html(networks: Network[], content: PageContent): Promise<Chunks>;
  /** The page, then its tables and figures. */
  report(report: Report): Promise<{ name: string; text: string }[]>;
  prismaDiagram(report: PrismaReport): Promise<Chunks>;
  prismaTable(report: PrismaReport): Promise<Chunks>;
  prismaAppendix(report: PrismaAppendix): Promise<Chunks>;
  recallCurve(curve: RecallCurve): Promise<Chunks>;
  recallTable(curve: RecallCurve): Promise<Chunks>;
  reviewTable(table: Table): Promise<Chunks>;
  reviewWorkbook(tables: Table[]): Promise<Chunks>;
  methods(facts: MethodsFacts): Promise<Chunks>;
}

/** An export's files, under temporary names until they are published. */
export interface ExportFolder {
  path(name: string): string;
  stage(name: string, content: Chunks): Promise<void>;
  /** Moves the files into place. Files in the way that b2g did not write are backed up; returns the backups' paths. */
  publish(): string[];
  discard(): void;
}

export interface Exports {
  writers(): Promise<Writers>;
  /**
   * Throws if one of `names` exists in `root` and b2g did not write it, unless `root` is the workspace's own exports
   * folder (`isDefaultFolder`). Publishing removes the earlier exports' files that match `replaces`.
   */
  folder(root: string, names: string[], isDefaultFolder: boolean, replaces?: RegExp): Promise<ExportFolder>;
}
