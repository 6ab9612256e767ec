import { resolve } from "node:path";
import { build } from "esbuild";
import { collectNotices } from "./notices.mjs";

const root = resolve(import.meta.dirname, "..", "..");
const options = { absWorkingDir: root, bundle: true, minify: true, write: false, target: "es2022", metafile: true };

// HTML parsers turn CRLF into LF, which would break the page's hash of its script.
const asComment = (text) => `/*!\n${text.replaceAll("\r", "").replaceAll("*/", "* /")}*/\n`;

/** The map's browser code and styles, as the text that every exported page embeds. */
export async function bundleViewer() {
  const [script, styles] = await Promise.all(
    ["main.ts", "page.css"].map((entry) => build({ ...options, entryPoints: [`src/web/map/${entry}`] })),
  );
  return {
    script: asComment(collectNotices(script.metafile)) + script.outputFiles[0].text,
    styles: styles.outputFiles[0].text,
  };
}
