import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import type { PythonCorpus } from "../../domain/python/corpus.js";
import { type Cycle, STATES } from "../../domain/records/cycle.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { text } from "../pipeline/flags.js";
import { findVerifiedSnapshot, snapshotsFolder } from "../pipeline/named-snapshot.js";
import type { LibraryReader } from "../ports.js";
import { mergeCorpus } from "../python/adopt.js";
import { newDatedFolder, stageSnapshot } from "./folders.js";
import type { SnapshotReader, SnapshotSummary, StagedSnapshot } from "./ports.js";

const input = z.object({
  snapshot: text("NAME|DIR", "A snapshot of this workspace by name, or any snapshot by its folder").optional(),
  from_corpus: text("PARQUET", "Merge in a corpus.parquet of the Python bib2graph instead").optional(),
});

const outcome = z.object({
  papers_loaded: z.int().describe("In the snapshot or the corpus"),
  total_papers: z.int(),
  state: z.enum(STATES).nullable(),
  round: z.int(),
  papers_added: z.int(),
  snapshot: z.string().optional(),
  papers_removed: z.int().optional(),
  papers_merged: z.int().optional().describe("Papers of the snapshot that were several in the library"),
  papers_split: z.int().optional().describe("Papers of the library that are several in the snapshot"),
  decisions_changed: z.int().optional(),
});
type Outcome = z.output<typeof outcome>;

type Source = { snapshot: SnapshotSummary } | { corpus: PythonCorpus };

async function readSource({ snapshot, from_corpus = "" }: z.output<typeof input>, context: Context): Promise<Source> {
  const { host, python } = context.ports;
  if (snapshot !== undefined) return { snapshot: await findVerifiedSnapshot(context, snapshot) };
  return { corpus: await python.readCorpus(host.resolvePath(from_corpus)) };
}

async function compareWithSnapshot(snapshots: SnapshotReader, snapshot: SnapshotSummary): Promise<Outcome> {
  const { name, total_papers, state, round } = snapshot;
  const { added, removed, merged, split, decisions_changed } = await snapshots.countDifferences(snapshot.snapshot_dir);
  return {
    papers_loaded: total_papers,
    total_papers,
    state,
    round,
    papers_added: added,
    snapshot: name,
    papers_removed: removed,
    papers_merged: merged,
    papers_split: split,
    decisions_changed,
  };
}

/** The review's state and round after `--from-corpus`. */
const afterMerging = ({ round }: Cycle): Cycle => ({ state: "FILTERED", round: Math.max(round, 1) });

async function previewRestore({ log, python, snapshots }: LibraryReader, source: Source): Promise<Outcome> {
  if ("snapshot" in source) return compareWithSnapshot(snapshots, source.snapshot);
  const { papers_added, total_papers } = await python.preview(source.corpus);
  return { papers_loaded: source.corpus.papers.length, total_papers, ...afterMerging(await log.cycle()), papers_added };
}

async function restore(commit: Commit, snapshot: SnapshotSummary, safety: StagedSnapshot): Promise<Outcome> {
  const { log, snapshots } = commit.library;
  const expected = await compareWithSnapshot(snapshots, snapshot);
  await snapshots.restore(snapshot, safety);
  commit.runInfo.run = await log.nextRun();
  commit.after = await log.cycle();
  return { ...expected, ...commit.after };
}

async function merge(context: Context, commit: Commit, corpus: PythonCorpus): Promise<Outcome> {
  commit.after = afterMerging(commit.before);
  commit.runInfo.round = commit.after.round;
  const { papers_added, total_papers } = await mergeCorpus(context, commit, corpus);
  return { papers_loaded: corpus.papers.length, total_papers, ...commit.after, papers_added };
}

export default defineChange({
  name: "snapshot restore",
  summary: "Return the library to a snapshot, or merge in a corpus of the Python tool",
  details:
    "It first saves the present as a snapshot, so a restore can be undone. The log goes on, with the restore in it, " +
    "and a proposal that was approved or denied stays so.",
  examples: [
    "b2g snapshot restore --snapshot before-screening",
    "b2g snapshot restore --snapshot ../archive/round-1",
    "b2g snapshot restore --from-corpus corpus.parquet",
  ],
  input,
  output: outcome.extend({
    corpus_hash: z.string(),
    safety_snapshot: z.string().describe("The folder that holds the library as it was just before"),
  }),
  previewOutput: outcome,
  effects: { ...WRITES, idempotent: false, destructive: true },
  setsCycle: "Takes the snapshot's state and round; with --from-corpus, enters FILTERED.",

  check({ snapshot, from_corpus }) {
    if ((snapshot === undefined) === (from_corpus === undefined)) {
      throw usageError("Give exactly one of --snapshot and --from-corpus.", { fix: ["snapshot", "restore", "--help"] });
    }
  },

  async preview(flags, context) {
    const source = await readSource(flags, context);
    return context.read((library) => previewRestore(library, source));
  },

  compute: readSource,

  async execute(_, context, commit, source) {
    const folder = await newDatedFolder(context, snapshotsFolder(context), commit.runInfo.at, "before-restore-");
    const safety = await stageSnapshot(context, commit, folder);
    const done = await ("snapshot" in source
      ? restore(commit, source.snapshot, safety)
      : merge(context, commit, source.corpus));
    safety.publish();
    return { ...done, corpus_hash: await commit.library.papers.corpusHash(), safety_snapshot: folder };
  },
});
