import { createHash } from "node:crypto";
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { B2gError, dataError } from "../../domain/common/errors.js";
import { compareText } from "../../domain/common/text.js";
import type { SnapshotFolders, SnapshotList, SnapshotSummary } from "../../service/snapshots/ports.js";
import { TABLES } from "../database/schema.js";
import { type Checksum, CORPUS, damagedSnapshot, MANIFEST, readManifest, summaryOf, tableFile } from "./manifest.js";

/** Every file of a snapshot but its manifest. */
export const FILES = [CORPUS, ...TABLES.map(tableFile)];

export async function checksumOf(path: string): Promise<Checksum> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return { bytes: statSync(path).size, sha256: hash.digest("hex") };
}

const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

const looksLikeSnapshot = (folder: string): boolean =>
  [MANIFEST, "tables"].some((name) => existsSync(join(folder, name)));

/** All that can be checked without reading the tables. */
function glanceAt(folder: string): { summary: SnapshotSummary; files: Record<string, Checksum> } {
  const manifest = readManifest(folder);
  for (const name of FILES) {
    const size = sizeOf(join(folder, name));
    if (size === undefined) throw damagedSnapshot(folder, `${name} is missing`);
    if (size !== manifest.files[name]?.bytes) throw damagedSnapshot(folder, `${name} does not match its checksum`);
  }
  return { summary: summaryOf(folder, manifest), files: manifest.files };
}

function list(parent: string): SnapshotList {
  const shelf: SnapshotList = { snapshots: [], problems: [] };
  const names = existsSync(parent) ? readdirSync(parent).filter((name) => !name.startsWith(".")) : [];
  // The Python tool wrote its one snapshot straight into the folder.
  for (const folder of [parent, ...names.sort().map((name) => join(parent, name))].filter(looksLikeSnapshot)) {
    try {
      shelf.snapshots.push(glanceAt(folder).summary);
    } catch (error) {
      if (!(error instanceof B2gError)) throw error;
      shelf.problems.push(error.message);
    }
  }
  shelf.snapshots.sort((a, b) => compareText(a.created_at, b.created_at));
  return shelf;
}

export const snapshotFolders: SnapshotFolders = {
  list: async (parent) => list(parent),

  exists: async (folder) => existsSync(folder),

  async verify(folder) {
    if (!looksLikeSnapshot(folder)) {
      const isCorpus = folder.endsWith(".parquet");
      throw dataError(
        `${folder} is not a snapshot's folder.${isCorpus ? " --from-corpus reads a corpus.parquet." : ""}`,
        {
          fix: isCorpus ? ["snapshot", "restore", "--from-corpus", folder] : ["snapshot", "list"],
        },
      );
    }
    const { summary, files } = glanceAt(folder);
    for (const name of FILES) {
      const { sha256 } = await checksumOf(join(folder, name));
      if (sha256 !== files[name].sha256) throw damagedSnapshot(folder, `${name} does not match its checksum`);
    }
    return summary;
  },
};
