import { readFile } from "node:fs/promises";
import { OutputFolder } from "../../disk/output-folder.js";
import { sha256 } from "../../domain/common/hash.js";
import type { BuildRecord, NetworkParts, SavedBuild } from "../../service/networks/ports.js";
import { CACHE_FORMAT, decode } from "./cache.js";

/** What the manifest says of the last build: `checksums` covers each cached file, `checksum` all the rest. */
export type About = { format: number; record: BuildRecord; checksums: Record<string, string>; checksum: string };

export const CACHE = ".cache/";

export const cacheName = (network: string, part: keyof NetworkParts): string => `${CACHE}${network}.${part}`;

export const buildFolder = (path: string): OutputFolder<About> => new OutputFolder(path, "build");

export const aboutOf = (record: BuildRecord, checksums: About["checksums"]): About => ({
  format: CACHE_FORMAT,
  record,
  checksums,
  checksum: sha256(JSON.stringify([CACHE_FORMAT, record, checksums])),
});

/** A manifest that is damaged, or of another format, counts as no build. */
export async function readSavedBuild(home: string): Promise<SavedBuild | undefined> {
  const folder = buildFolder(home);
  const { about } = folder.manifest();
  if (!about || about.checksum !== aboutOf(about.record, about.checksums).checksum) return undefined;
  return {
    ...about.record,
    async read(network, part) {
      const name = cacheName(network, part);
      const bytes = await readFile(folder.path(name)).catch(() => undefined);
      return bytes && sha256(bytes) === about.checksums[name] ? decode(bytes, part) : undefined;
    },
  };
}
