import type { CorrectedField } from "../../domain/records/corrections.js";
import type { FieldChange } from "../../domain/studies/fields.js";
import type { StudyLink } from "../../domain/studies/studies.js";
import type { TagChange } from "../../domain/studies/tags.js";
import type { RunInfo } from "../search/ports.js";

/** What people have entered about a paper. `extracted` has the values of the protocol's fields. */
export type Annotations = {
  tags: string[];
  extracted: Record<string, string>;
  corrections: Partial<Record<CorrectedField, string>>;
};

/** What a paper's sources say that could tie it to other reports of its study. `text` is its title and abstract. */
export type StudyClues = { paper: number; registryNumbers: string[]; text: string };

export interface StudyReader {
  /** Reads the annotations of these papers, or of all papers if none are given. Returns a look-up by key. */
  annotations(papers?: readonly number[]): Promise<(paper: number) => Annotations>;
  /** Every paper that is linked to a study. */
  links(): Promise<StudyLink[]>;
  /** The papers that are not rejected and have a registry number, listed by a source or in their text. */
  findRegistered(): Promise<StudyClues[]>;
  /** The pairs of papers of which one's source names the other as its preprint or its published version. */
  findVersions(): Promise<{ a: number; b: number }[]>;
}

export interface StudyWriter extends StudyReader {
  setTags(changes: readonly TagChange[], run: number): Promise<void>;
  /** The values must have passed `parseFieldValue`. */
  setFields(changes: readonly FieldChange[], run: number): Promise<void>;
  /** Stores corrections and rewrites their papers. No paper gains or loses a record. */
  correct(changes: readonly FieldChange[], runInfo: RunInfo): Promise<void>;
  /** Makes these papers the reports of one new study. */
  link(papers: readonly number[], name: string | null, run: number): Promise<void>;
  unlink(papers: readonly number[], run: number): Promise<void>;
}
