import type { PythonCorpus } from "../../domain/python/corpus.js";
import type { ImportReport, RunInfo } from "./intake.js";
import type { Manifest, Transaction } from "./workspace.js";

/** A workspace of the Python bib2graph, as it was when it was read. */
export type PythonWorkspace = {
  corpus: PythonCorpus;
  /** Where its database will be kept. */
  backup: string;
  /** A new library, built aside. It takes the old one's place only once the transaction commits. */
  adopt(manifest: Manifest): Promise<Transaction>;
};

/** Reads the Python bib2graph's files, and leaves them as they are. */
export interface PythonFiles {
  readCorpus(path: string): Promise<PythonCorpus>;
  readWorkspace(root: string): Promise<PythonWorkspace>;
}

export type PythonReport = ImportReport & {
  /** Papers that go by another id here. Their Python ids resolve too. */
  renamed: number;
  /** Papers on which the library had a later, different decision, which stands. */
  overruled: number;
};

export interface PythonPreview {
  preview(corpus: PythonCorpus): Promise<ImportReport>;
}

export interface PythonImport extends PythonPreview {
  /** Merges in papers, provenance and decisions. */
  add(corpus: PythonCorpus, runInfo: RunInfo): Promise<PythonReport>;
}
