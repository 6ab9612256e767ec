import { createHash } from "node:crypto";
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { B2gError, dataError } from "../../domain/common/errors.js";
import { compareText } from "../../domain/common/text.js";
import type { SnapshotFolders, SnapshotList, SnapshotSummary } from "../../service/snapshots/ports.js";
import { FORMAT, TABLES } from "../database/schema.js";
import { type Checksum, CORPUS, damagedSnapshot, MANIFEST, readManifest, summarize, tableFile } from "./manifest.js";

/** Every file of a snapshot but its manifest. */
export const FILES = [CORPUS, ...TABLES.map(tableFile)];

export async function computeChecksum(path: string): Promise<Checksum> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return { bytes: statSync(path).size, sha256: hash.digest("hex") };
}

const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

const looksLikeSnapshot = (folder: string): boolean =>
  [MANIFEST, "tables"].some((name) => existsSync(join(folder, name)));

/** A snapshot of an older format has only the tables of its time, which its manifest lists. */
const listFiles = ({ schema_version, files }: { schema_version: string; files: object }): string[] =>
  FILES.filter((name) => schema_version === String(FORMAT) || name in files);

/** Checks that each file is there and has its size, which is quick enough for `snapshot list`. */
function checkSizes(folder: string): { summary: SnapshotSummary; files: Record<string, Checksum> } {
  const manifest = readManifest(folder);
  for (const name of listFiles(manifest)) {
    const size = sizeOf(join(folder, name));
    if (size === undefined) throw damagedSnapshot(folder, `${name} is missing`);
    if (size !== manifest.files[name]?.bytes) throw damagedSnapshot(folder, `${name} does not match its checksum`);
  }
  return { summary: summarize(folder, manifest), files: manifest.files };
}

function list(parent: string): SnapshotList {
  const found: SnapshotList = { snapshots: [], problems: [] };
  const names = existsSync(parent) ? readdirSync(parent).filter((name) => !name.startsWith(".")) : [];
  // The Python tool wrote its one snapshot straight into the folder.
  for (const folder of [parent, ...names.sort().map((name) => join(parent, name))].filter(looksLikeSnapshot)) {
    try {
      found.snapshots.push(checkSizes(folder).summary);
    } catch (error) {
      if (!(error instanceof B2gError)) throw error;
      found.problems.push(error.message);
    }
  }
  found.snapshots.sort((a, b) => compareText(a.created_at, b.created_at));
  return found;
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
    const { summary, files } = checkSizes(folder);
    for (const name of listFiles({ ...summary, files })) {
      const { sha256 } = await computeChecksum(join(folder, name));
      if (sha256 !== files[name].sha256) throw damagedSnapshot(folder, `${name} does not match its checksum`);
    }
    return summary;
  },
};
