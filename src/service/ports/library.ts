import type { ChainingReader, ChainingWriter } from "./chaining.js";
import type { BuildChecks, CorpusReader } from "./corpus.js";
import type { DecisionReader, DecisionWriter } from "./decisions.js";
import type { DuplicateReader, DuplicateWriter } from "./duplicates.js";
import type { PrismaReader } from "./flow.js";
import type { ImportReader, ImportWriter } from "./intake.js";
import type { Integrity } from "./integrity.js";
import type { LogReader, LogWriter } from "./log.js";
import type { PaperReader } from "./papers.js";
import type { ProposalReader, ProposalWriter } from "./proposals.js";
import type { ProvenanceReader } from "./provenance.js";
import type { PythonImport, PythonPreview } from "./python.js";
import type { RankingReader } from "./scent.js";
import type { SnapshotReader, SnapshotWriter } from "./snapshots.js";
import type { PaperStats } from "./tallies.js";

/** The open library, by subject. */
export interface LibraryReader {
  chaining: ChainingReader;
  corpus: CorpusReader;
  screening: DecisionReader & ProposalReader;
  duplicates: DuplicateReader;
  prisma: PrismaReader;
  search: ImportReader;
  integrity: Integrity;
  log: LogReader;
  papers: PaperReader & ProvenanceReader & PaperStats;
  buildChecks: BuildChecks;
  ranking: RankingReader;
  python: PythonPreview;
  snapshots: SnapshotReader;
}

/** The library inside a command's one transaction. */
export interface Library extends LibraryReader {
  chaining: ChainingWriter;
  screening: DecisionWriter & ProposalWriter;
  duplicates: DuplicateWriter;
  search: ImportWriter;
  log: LogWriter;
  python: PythonImport;
  snapshots: SnapshotWriter;
}
