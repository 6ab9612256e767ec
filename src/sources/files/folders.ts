import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { compareText } from "../../domain/common/text.js";

export type FolderContent = { files: string[]; ignored: string[] };

/** Hidden files, and what Office, Windows and macOS leave behind. */
const CLUTTER = /^[.~]|~$|^(?:__MACOSX|Thumbs\.db|desktop\.ini|node_modules)$/i;
/** Notes and scripts can quote a record or a DOI without being an export. */
const UNRELATED = /\.(?:md|rmd|qmd|tex|py|r|js|ts|sh|ipynb|ya?ml|toml|log|bak|duckdb|wal)$/i;
/** What a workspace writes. Importing these files would count the library's papers as found a second time. */
const WORKSPACE_OUTPUT = new Set(["workspace.json", "cache", "exports", "networks", "snapshots"]);

/** Lists the files of a folder and its subfolders in name order. A folder that links reach twice is listed once. */
export async function listFiles(folder: string, seen = new Set<string>()): Promise<FolderContent> {
  const content: FolderContent = { files: [], ignored: [] };
  const real = await realpath(folder);
  if (seen.has(real)) return content;
  seen.add(real);
  const names = (await readdir(folder)).sort(compareText);
  const isWorkspace = names.includes("workspace.json");
  for (const name of names) {
    const path = join(folder, name);
    const wanted = !CLUTTER.test(name) && !(isWorkspace && WORKSPACE_OUTPUT.has(name));
    const kind = wanted ? await stat(path).catch(() => undefined) : undefined;
    if (kind?.isDirectory()) {
      const below = await listFiles(path, seen);
      content.files = content.files.concat(below.files);
      content.ignored = content.ignored.concat(below.ignored);
    } else if (kind?.isFile() && !UNRELATED.test(name)) content.files.push(path);
    else content.ignored.push(path);
  }
  return content;
}
