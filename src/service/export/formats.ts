import { perNetwork } from "./networks.js";
import { page, readReadingList } from "./page.js";
import type { Format } from "./plan.js";
import { prisma } from "./prisma.js";
import { records } from "./records.js";
import { report } from "./report.js";
import { tables } from "./tables.js";

/** VOSviewer refuses a smaller network. */
const FEWEST_VOSVIEWER_ITEMS = 3;

/** Every value of `export --format`, with the files that it writes. */
export const FORMATS = {
  graphml: perNetwork((network) => [{ name: "network.graphml", content: (write) => write.graphml(network) }]),
  csv: perNetwork((network) => [
    { name: "nodes.csv", content: (write) => write.nodesCsv(network) },
    { name: "edges.csv", content: (write) => write.edgesCsv(network) },
  ]),
  vosviewer: perNetwork(
    (network) => [{ name: "vosviewer.json", content: (write) => write.vosviewer(network) }],
    FEWEST_VOSVIEWER_ITEMS,
  ),
  html: page,
  svg: perNetwork(
    (network, context) => [
      { name: "map.svg", content: async (write) => write.svg(network, await readReadingList(network, context)) },
    ],
    1,
  ),
  bibtex: records("papers.bib", "bibtex"),
  ris: records("papers.ris", "ris"),
  "csl-json": records("papers.json", "cslJson"),
  jsonl: records("papers.jsonl", "jsonl"),
  prisma,
  tables,
  report,
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as [FormatName, ...FormatName[]];
