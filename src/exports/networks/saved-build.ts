/** Reads the last build from its manifest and cache in the workspace's `networks/` folder. */

import { readFile } from "node:fs/promises";
import { OutputFolder } from "../../disk/output-folder.js";
import { sha256 } from "../../domain/common/hash.js";
import type { BuildRecord, NetworkParts, SavedBuild } from "../../service/networks/ports.js";
import { CACHE_FORMAT, decode } from "./cache.js";

/**
 * What the folder's manifest stores about the last build. `checksums` has the hash of each cached file, and `checksum`
 * is the hash of the other three fields.
 */
export type BuildManifest = {
  format: number;
  record: BuildRecord;
  checksums: Record<string, string>;
  checksum: string;
};

export const CACHE = ".cache/";

export const cacheName = (network: string, part: keyof NetworkParts): string => `${CACHE}${network}.${part}`;

export const buildFolder = (path: string): OutputFolder<BuildManifest> => new OutputFolder(path, "build");

export const createBuildManifest = (record: BuildRecord, checksums: BuildManifest["checksums"]): BuildManifest => ({
  format: CACHE_FORMAT,
  record,
  checksums,
  checksum: sha256(JSON.stringify([CACHE_FORMAT, record, checksums])),
});

/** Returns `undefined` if there is no build, or if its manifest is damaged or has another cache format. */
export async function readSavedBuild(defaultFolder: string): Promise<SavedBuild | undefined> {
  const folder = buildFolder(defaultFolder);
  const { about } = folder.manifest();
  if (!about || about.checksum !== createBuildManifest(about.record, about.checksums).checksum) return undefined;
  return {
    ...about.record,
    async read(network, part) {
      const name = cacheName(network, part);
      const bytes = await readFile(folder.path(name)).catch(() => undefined);
      return bytes && sha256(bytes) === about.checksums[name] ? decode(bytes, part) : undefined;
    },
  };
}
