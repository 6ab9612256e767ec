import { existsSync, lstatSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { dataError, usageError } from "../domain/common/errors.js";
import { formatList } from "../domain/common/text.js";
import { type Content, removeStaleStagedFiles, stageFile, stageStream, writeAtomically } from "./atomic.js";
import type { StreamedContent } from "./background-write.js";
import { renamePath } from "./rename.js";

/**
 * Lists the files that b2g wrote to a folder. `about` is written last, so it is missing after an interrupted publish.
 */
export type OutputManifest<About> = { files: string[]; about?: About };

/** Finds an unused backup name beside `path`: `sheet.csv` becomes `sheet.backup-1.csv`. */
export function backupPath(path: string): string {
  for (let number = 1; ; number++) {
    const candidate = path.replace(/(\.\w+)?$/, `.backup-${number}$1`);
    if (!existsSync(candidate)) return candidate;
  }
}

/**
 * Writes generated files to a folder that may also hold the user's own files. Only files listed in the manifest are
 * ever replaced or removed. Call `stage` while the library is closed, and `publish` while holding its lock.
 */
export class OutputFolder<About = unknown> {
  private readonly staged = new Map<string, string>();
  private readonly manifestPath: string;

  /** `owner` names the manifest, so that a build and an export can share a folder. */
  constructor(
    readonly root: string,
    owner: string,
  ) {
    this.manifestPath = join(root, `.b2g-${owner}.json`);
  }

  /** The absolute path of a file in the folder. Names use `/` on every platform. */
  path(name: string): string {
    return resolve(this.root, name);
  }

  manifest(): OutputManifest<About> {
    try {
      const { files, about } = JSON.parse(readFileSync(this.manifestPath, "utf8"));
      return { files: files.filter((name: string) => this.isInside(name)), about };
    } catch {
      // Without a readable manifest, no file counts as ours.
      return { files: [] };
    }
  }

  /** The files among `names` that exist but that b2g did not write. */
  findUserFiles(names: readonly string[]): string[] {
    const ours = new Set(this.manifest().files);
    return names.filter((name) => !ours.has(name) && lstatSync(this.path(name), { throwIfNoEntry: false }));
  }

  /** Throws if writing `names` would replace a file that b2g did not write. */
  assertNoUserFiles(names: readonly string[]): void {
    if (statSync(this.root, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw usageError(`${this.root} is a file. Name a folder with --out-dir.`);
    }
    const foreign = this.findUserFiles(names);
    if (foreign.length === 0) return;
    const advice = "Nothing was replaced. Move what is in the way, or choose another --out-dir.";
    throw dataError(`${this.root} already holds ${formatList(foreign)}, which b2g did not write there. ${advice}`);
  }

  stage(name: string, content: Content): void {
    this.staged.set(name, stageFile(this.path(name), content));
  }

  async stageStream(name: string, content: StreamedContent): Promise<void> {
    this.staged.set(name, await stageStream(this.path(name), content));
  }

  /**
   * Renames the staged files into place, and removes the earlier generated files that `obsolete` selects. If a file
   * that b2g did not write is in the way, nothing is published. With `backUp` (for the workspace's own folders) such
   * files are renamed instead, and their new paths are returned.
   */
  publish(options: { about?: About; obsolete?: (name: string) => boolean; backUp?: boolean } = {}): string[] {
    const names = [...this.staged.keys()];
    if (!options.backUp) this.assertNoUserFiles(names);
    const backups = this.findUserFiles(names).map((name) => {
      const backup = backupPath(this.path(name));
      renamePath(this.path(name), backup);
      return backup;
    });
    const earlier = this.manifest().files.filter((name) => !this.staged.has(name));
    this.writeManifest({ files: [...earlier, ...names] });
    for (const [name, staged] of this.staged) renamePath(staged, this.path(name));
    for (const folder of new Set(names.map((name) => dirname(this.path(name))))) removeStaleStagedFiles(folder);
    this.staged.clear();
    const obsolete = earlier.filter((name) => options.obsolete?.(name));
    for (const name of obsolete) this.remove(this.path(name));
    this.writeManifest({
      files: [...earlier.filter((name) => !obsolete.includes(name)), ...names],
      about: options.about,
    });
    return backups;
  }

  /** Removes whatever was staged and not published. */
  discard(): void {
    for (const staged of this.staged.values()) this.remove(staged);
    this.staged.clear();
  }

  private isInside(name: string): boolean {
    const inside = relative(this.root, this.path(name));
    return inside !== "" && !inside.startsWith("..") && !isAbsolute(inside);
  }

  private writeManifest({ files, about }: OutputManifest<About>): void {
    writeAtomically(this.manifestPath, `${JSON.stringify({ files: files.sort(), about }, null, 2)}\n`);
  }

  private remove(path: string): void {
    rmSync(path, { force: true });
    try {
      if (dirname(path) !== this.root) rmdirSync(dirname(path));
    } catch {
      // The subfolder is not empty, so it stays.
    }
  }
}
