import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Writers } from "../service/ports/exports.js";
import { graphml } from "./graphml.js";
import type { ViewerBundle } from "./map/html.js";
import { edgesCsv, nodesCsv } from "./network-csv.js";
import { bibtexOf } from "./records/bibtex.js";
import { cslJsonOf } from "./records/csl-json.js";
import { jsonlOf } from "./records/jsonl.js";
import { withKeys } from "./records/keys.js";
import { risOf } from "./records/ris.js";

/** The build puts it beside the program. */
const viewerBundle = (): ViewerBundle => JSON.parse(readFileSync(join(import.meta.dirname, "viewer.json"), "utf8"));

/** The three that lay out a map load on demand, with the packages that they need. */
export const writers: Writers = {
  graphml,
  nodesCsv,
  edgesCsv,
  vosviewer: async (network) => (await import("./vosviewer.js")).vosviewerOf(network),

  async svg(network, reading) {
    const [{ draw }, { svgOf }] = await Promise.all([import("./map/drawing.js"), import("./map/svg.js")]);
    return svgOf(draw(network, reading));
  },

  async html(networks, content) {
    const [{ pageDataOf }, { htmlOf }] = await Promise.all([import("./map/page-data.js"), import("./map/html.js")]);
    return htmlOf(await pageDataOf(networks, content), viewerBundle());
  },

  bibtex: (papers) => bibtexOf(withKeys(papers)),
  ris: (papers) => risOf(withKeys(papers)),
  cslJson: (papers) => cslJsonOf(withKeys(papers)),
  jsonl: (papers) => jsonlOf(withKeys(papers)),

  prismaDiagram: async (report) => (await import("./prisma/diagram.js")).diagramOf(report),
  prismaTable: async (report) => (await import("./prisma/table.js")).tableOf(report),
  prismaAppendix: async (report) => (await import("./prisma/appendix.js")).markdownOf(report),
};
