import type { PythonCorpus } from "../../domain/python/corpus.js";
import type { ImportReport, RunInfo } from "../search/ports.js";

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
