import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The licence of every package that ended up in a bundle, from esbuild's metafile. */
export function collectNotices({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map((relative) => {
    const folder = resolve(import.meta.dirname, "..", "..", relative);
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file to pass on.`);
    return `${name} ${version}\n\n${readFileSync(join(folder, licence), "utf8").trim()}`;
  });
  return `${notices.join("\n\n---\n\n")}\n`;
}
