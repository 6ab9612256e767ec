import { counted, grouped } from "../../domain/common/text.js";
import type { Drawing, DrawnCluster } from "../../exports/map/drawing.js";
import type { PageData } from "../../exports/map/page-data.js";
import { action, clusterName, h, isolated, table } from "../common/dom.js";
import type { Actions } from "./panels.js";

const LEADERS = 3;
const TERMS = 6;

const yearsOf = ({ year_min, year_max }: DrawnCluster): string =>
  year_min === year_max ? String(year_min ?? "") : `${year_min}–${year_max}`;

export function clusterTable(drawing: Drawing, actions: Actions): HTMLElement[] {
  const { clusters, clusterCount, nodes, wording } = drawing;
  if (clusterCount === 0) return [h("p", { className: "faint" }, "This network was built without clusters.")];
  const rows = clusters.map((cluster) => {
    const leaders = [...nodes.keys()].filter((at) => nodes[at].cluster === cluster.cluster).slice(0, LEADERS);
    return [
      action(() => actions.selectCluster(cluster.cluster), ...clusterName(cluster)),
      grouped(cluster.size),
      h("span", { className: "unbroken" }, yearsOf(cluster)),
      isolated(cluster.terms.slice(0, TERMS).join(", ")),
      h(
        "ul",
        {},
        ...leaders.map((at) =>
          h(
            "li",
            {},
            action(() => actions.selectNode(at), isolated(nodes[at].name)),
          ),
        ),
      ),
    ];
  });
  const share = clusters.length < clusterCount ? `the ${clusters.length} largest on the map, of ` : "";
  return [
    h("p", { className: "faint" }, `${wording.title}: ${share}${counted(clusterCount, "cluster")}.`),
    table(["Cluster", "Size", "Years", "Distinctive terms", `Leading ${wording.nodes}`], rows),
  ];
}

export function readingTable({ reading }: PageData, actions: Actions): HTMLElement {
  if (reading.length === 0) {
    return h("p", { className: "faint" }, "A reading order needs a bibliographic coupling network with clusters.");
  }
  const rows = reading.map(({ position, id, title, year, cluster, role, why }) => [
    String(position),
    action(() => actions.selectPaper(id), isolated(title ?? id)),
    String(year ?? ""),
    String(cluster),
    h("span", { className: "tag" }, role),
    isolated(why),
  ]);
  return table(["", "Paper", "Year", "Cluster", "Role", "Why"], rows);
}
