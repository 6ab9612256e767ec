import type { Network } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { PrismaAppendix, PrismaReport } from "../prisma/ports.js";

export type ExportedPaper = { id: string; status: Status; isSeed: boolean; record: SourceRecord };

export type NamedCount = { name: string; count: number };

/** The papers in a build's scope, in figures. */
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

/** What the page tells besides its maps. */
export type PageContent = {
  title: string;
  overview: CorpusOverview;
  reading: ReadingListEntry[];
  /** Asked once the maps are drawn, for the papers on them. */
  papers(ids: string[]): Promise<ExportedPaper[]>;
};

/** A file's content, made as it is written. */
export type Chunks = string | Iterable<string | Uint8Array>;

export type RecordWriter = "bibtex" | "ris" | "cslJson" | "jsonl";

export interface Writers extends Record<RecordWriter, (papers: ExportedPaper[]) => Chunks> {
  graphml(network: Network): Chunks;
  nodesCsv(network: Network): Chunks;
  edgesCsv(network: Network): Chunks;
  vosviewer(network: Network): Promise<Chunks>;
  /** A map always shows the papers of the reading order. */
  svg(network: Network, reading: ReadingListEntry[]): Promise<Chunks>;
  html(networks: Network[], content: PageContent): Promise<Chunks>;
  prismaDiagram(report: PrismaReport): Promise<Chunks>;
  prismaTable(report: PrismaReport): Promise<Chunks>;
  prismaAppendix(report: PrismaAppendix): Promise<Chunks>;
}

/** An export's files, under temporary names until they are published. */
export interface ExportFolder {
  path(name: string): string;
  stage(name: string, content: Chunks): void;
  /** Returns the files that were not ours and were set aside. */
  publish(): string[];
  discard(): void;
}

export interface Exports {
  writers(): Promise<Writers>;
  /** Refuses a folder where one of `names` is not ours, unless it is the workspace's own (`isHome`). */
  folder(root: string, names: string[], isHome: boolean): Promise<ExportFolder>;
}
