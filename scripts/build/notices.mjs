import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** A package's licence file or, if it ships none, the licence and author that its package.json names. */
function readNotice(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((file) => /^(licen[cs]e|copying)/i.test(file));
  if (!file && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const text = file
    ? readFileSync(join(folder, file), "utf8").trim()
    : `Licence: ${license}${author ? `\nAuthor: ${author.name ?? author}` : ""}`;
  return `${name} ${version}\n\n${text}`;
}

/** The licence of every package that ended up in a bundle, from esbuild's metafile. */
export function collectNotices({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)]
    .sort()
    .map((folder) => readNotice(resolve(import.meta.dirname, "..", "..", folder)));
  return `${notices.join("\n\n---\n\n")}\n`;
}
