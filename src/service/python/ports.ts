// The ports through which a corpus of the Python bib2graph is imported into the library.
import type { PythonCorpus } from "../../domain/python/corpus.js";
import type { ImportReport, RunInfo } from "../search/ports.js";

export type PythonReport = ImportReport & {
  /** How many papers have a different id in this library. Their Python ids still work. */
  renamed: number;
  /** How many papers keep a later, different decision that the library already had. */
  overruled: number;
};

export interface PythonPreview {
  preview(corpus: PythonCorpus): Promise<ImportReport>;
}

export interface PythonImport extends PythonPreview {
  /** Merges in papers, provenance and decisions. */
  add(corpus: PythonCorpus, runInfo: RunInfo): Promise<PythonReport>;
}
