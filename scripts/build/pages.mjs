import { resolve } from "node:path";
import { build } from "esbuild";
import { collectNotices } from "./notices.mjs";

const root = resolve(import.meta.dirname, "..", "..");
const options = { absWorkingDir: root, bundle: true, minify: true, write: false, target: "es2022", metafile: true };

// HTML parsers turn CRLF into LF, which would break the page's hash of its script.
const asComment = (text) => `/*!\n${text.replaceAll("\r", "").replaceAll("*/", "* /")}*/\n`;

/** The script and the style sheet of each page, under src/web/. The build writes each page to dist/ under its key. */
export const PAGES = {
  viewer: ["map/main.ts", "map/page.css"],
  "screening-online": ["screening/online.tsx", "screening/styles/page.css"],
  "screening-offline": ["screening/offline.tsx", "screening/styles/page.css"],
};

/** A page's browser code and styles, as the text that its HTML embeds. */
export async function bundlePage(entries) {
  const [script, styles] = await Promise.all(
    entries.map((entry) => build({ ...options, entryPoints: [`src/web/${entry}`] })),
  );
  return {
    script: asComment(collectNotices(script.metafile)) + script.outputFiles[0].text,
    styles: styles.outputFiles[0].text,
  };
}
