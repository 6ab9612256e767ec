import type { ChainingReader, ChainingWriter } from "./chaining.js";
import type { CorpusReader, Prospects } from "./corpus.js";
import type { DecisionReader, DecisionWriter } from "./decisions.js";
import type { DuplicateReader, DuplicateWriter } from "./duplicates.js";
import type { FlowReader } from "./flow.js";
import type { IntakeReader, IntakeWriter } from "./intake.js";
import type { Integrity } from "./integrity.js";
import type { LogReader, LogWriter } from "./log.js";
import type { PaperReader } from "./papers.js";
import type { ProposalReader, ProposalWriter } from "./proposals.js";
import type { ProvenanceReader } from "./provenance.js";
import type { PythonIntake, PythonPreview } from "./python.js";
import type { ScentReader } from "./scent.js";
import type { SnapshotReader, SnapshotWriter } from "./snapshots.js";
import type { Tallies } from "./tallies.js";

/** The open library, by subject. */
export interface LibraryReader {
  chaining: ChainingReader;
  corpus: CorpusReader;
  decisions: DecisionReader;
  duplicates: DuplicateReader;
  flow: FlowReader;
  intake: IntakeReader;
  integrity: Integrity;
  log: LogReader;
  papers: PaperReader;
  prospects: Prospects;
  proposals: ProposalReader;
  provenance: ProvenanceReader;
  scent: ScentReader;
  python: PythonPreview;
  snapshots: SnapshotReader;
  tallies: Tallies;
}

/** The library inside a command's one transaction. */
export interface Library extends LibraryReader {
  chaining: ChainingWriter;
  decisions: DecisionWriter;
  duplicates: DuplicateWriter;
  intake: IntakeWriter;
  log: LogWriter;
  proposals: ProposalWriter;
  python: PythonIntake;
  snapshots: SnapshotWriter;
}
