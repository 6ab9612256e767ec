import type { Cycle, State } from "../../domain/cycle.js";

export type Usage = {
  requests: number;
  retries: number;
  reused: number;
  credits: { value: number | null; quality: "reported" | "estimated" | "unavailable" };
};

/** A committed command. */
export type Run = {
  run: number;
  command: string;
  arguments: Record<string, unknown>;
  actor: string | null;
  at: string;
  usage: Usage | null;
  corpus_hash: string;
  state: State | null;
  round: number;
};

export interface LogReader {
  cycle(): Promise<Cycle>;
  /** The number that the next committed command gets. It only ever grows. */
  nextRun(): Promise<number>;
  /** The latest runs, oldest first, and how many there are in all. */
  runs(limit?: number): Promise<{ runs: Run[]; count: number }>;
}

export interface LogWriter extends LogReader {
  setCycle(cycle: Cycle): Promise<void>;
  append(run: Run): Promise<void>;
}
