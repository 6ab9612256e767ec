import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type B2gError, dataError, getErrorMessage, subcodeError } from "../../domain/common/errors.js";
import { STATES, type State } from "../../domain/records/cycle.js";
import type { SnapshotSummary } from "../../service/snapshots/ports.js";
import { tooNew } from "../database/errors.js";
import { FORMAT } from "../database/schema.js";

export const MANIFEST = "manifest.json";
export const CORPUS = "corpus.parquet";
export const tableFile = (table: string): string => `tables/${table}.parquet`;

export type Checksum = { bytes: number; sha256: string };

/** A snapshot's name is its folder's, so that it can be renamed and moved. */
export type SnapshotFacts = Omit<SnapshotSummary, "name" | "snapshot_dir">;
type SnapshotManifest = SnapshotFacts & { files: Record<string, Checksum> };

const isText = (value: unknown): boolean => typeof value === "string";
const isCount = (value: unknown): boolean => Number.isSafeInteger(value);
const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

const SHAPE: Record<keyof SnapshotManifest, (value: unknown) => boolean> = {
  schema_version: (value) => isText(value) && /^[1-9]\d*$/.test(value as string),
  created_at: isText,
  corpus_hash: isText,
  total_papers: isCount,
  counts_by_status: (value) => isObject(value) && Object.values(value).every(isCount),
  state: (value) => value === null || STATES.includes(value as State),
  round: isCount,
  files: (value) => isObject(value) && Object.keys(value).length > 0 && Object.values(value).every(isObject),
};

export const damagedSnapshot = (folder: string, detail: string, cause?: unknown): B2gError =>
  subcodeError(
    "STORE_CORRUPT",
    `The snapshot ${folder} is damaged: ${detail}. Nothing was changed. Use another copy of it, or another snapshot.`,
    { cause },
  );

function parseManifest(folder: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(readFileSync(join(folder, MANIFEST), "utf8").replace(/^\ufeff/, "")) };
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === "ENOENT";
    throw damagedSnapshot(
      folder,
      `${MANIFEST} ${isMissing ? "is missing" : `cannot be read (${getErrorMessage(cause)})`}`,
      cause,
    );
  }
}

export function readManifest(folder: string): SnapshotManifest {
  const manifest = parseManifest(folder);
  if ("lib_version" in manifest && !("files" in manifest)) {
    throw dataError(`${folder} is a snapshot of the Python bib2graph. snapshot restore --from-corpus merges it.`, {
      fix: ["snapshot", "restore", "--from-corpus", join(folder, CORPUS)],
    });
  }
  if (Number(manifest.schema_version) > FORMAT) throw tooNew(folder);
  const wrong = Object.entries(SHAPE).find(([key, isSound]) => !isSound(manifest[key]));
  if (wrong) throw damagedSnapshot(folder, `${MANIFEST} has no valid ${wrong[0]}`);
  return manifest as SnapshotManifest;
}

export function summarize(folder: string, facts: SnapshotFacts): SnapshotSummary {
  const { created_at, schema_version, corpus_hash, total_papers, counts_by_status, state, round } = facts;
  const described = { created_at, schema_version, corpus_hash, total_papers, counts_by_status, state, round };
  return { name: basename(folder), snapshot_dir: folder, ...described };
}
