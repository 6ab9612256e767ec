import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Writers } from "../service/export/ports.js";
import type { ViewerBundle } from "./map/html.js";
import { writeGraphml } from "./networks/graphml.js";
import { writeEdgesCsv, writeNodesCsv } from "./networks/network-csv.js";
import { BIBTEX } from "./records/bibtex.js";
import { CSL_JSON } from "./records/csl-json.js";
import { JSON_LINES } from "./records/jsonl.js";
import { writeRecords } from "./records/layout.js";
import { RIS } from "./records/ris.js";

/** Reads the map page's script and styles, which the build writes next to the program. */
const readViewerBundle = (): ViewerBundle => JSON.parse(readFileSync(join(import.meta.dirname, "viewer.json"), "utf8"));

/** The writer of each export format. The map and PRISMA writers load on first use, with the packages they need. */
export const writers: Writers = {
  graphml: writeGraphml,
  nodesCsv: writeNodesCsv,
  edgesCsv: writeEdgesCsv,
  vosviewer: async (network) => (await import("./networks/vosviewer.js")).writeVosviewer(network),

  async svg(network, reading) {
    const [{ draw }, { renderSvg }] = await Promise.all([import("./map/drawing.js"), import("./map/svg.js")]);
    return renderSvg(draw(network, reading));
  },

  async html(networks, content) {
    const [{ buildPageData }, { renderHtml }] = await Promise.all([
      import("./map/page-data.js"),
      import("./map/html.js"),
    ]);
    return renderHtml(await buildPageData(networks, content), readViewerBundle());
  },

  bibtex: (batches) => writeRecords(BIBTEX, batches),
  ris: (batches) => writeRecords(RIS, batches),
  cslJson: (batches) => writeRecords(CSL_JSON, batches),
  jsonl: (batches) => writeRecords(JSON_LINES, batches),

  report: async (report) => (await import("./report/report.js")).writeReport(report),

  prismaDiagram: async (report) => (await import("./prisma/diagram.js")).renderDiagram(report),
  prismaTable: async (report) => (await import("./prisma/table.js")).renderTable(report),
  prismaAppendix: async (report) => (await import("./prisma/appendix.js")).renderAppendix(report),
  recallCurve: async (curve) => (await import("./prisma/recall.js")).renderRecallCurve(curve),
  recallTable: async (curve) => (await import("./prisma/recall.js")).renderRecallTable(curve),
  reviewTable: async (table) => (await import("./prisma/review-tables.js")).writeReviewTable(table),
  reviewWorkbook: async (tables) => (await import("./prisma/review-tables.js")).writeReviewWorkbook(tables),
  methods: async (facts) => (await import("./prisma/methods.js")).renderMethods(facts),
};
