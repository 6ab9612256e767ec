import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const root = resolve(import.meta.dirname, "..");
const options = { absWorkingDir: root, bundle: true, minify: true, write: false, target: "es2022", metafile: true };

/** The licence of every package that ended up in a bundle, as one comment. */
function noticesOf({ inputs }) {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map((relative) => {
    const folder = resolve(root, relative);
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file to pass on.`);
    return `${name} ${version}\n\n${readFileSync(join(folder, licence), "utf8").trim()}`;
  });
  // HTML parsers turn CRLF into LF, which would break the page's hash of its script.
  return `/*!\n${notices.join("\n\n---\n\n").replaceAll("\r", "").replaceAll("*/", "* /")}\n*/\n`;
}

/** The map's browser code and styles, as the text that every exported page embeds. */
export async function bundleViewer() {
  const [script, styles] = await Promise.all(
    ["main.ts", "page.css"].map((entry) => build({ ...options, entryPoints: [`src/exports/viewer/${entry}`] })),
  );
  return { script: noticesOf(script.metafile) + script.outputFiles[0].text, styles: styles.outputFiles[0].text };
}
