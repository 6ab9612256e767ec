// The tables below the map: the clusters and the reading order.

import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { Drawing, DrawnCluster } from "../../exports/map/drawing.js";
import type { PageData } from "../../exports/map/page-data.js";
import { h } from "../common/dom.js";
import { isolateText, renderAction, renderClusterName, renderTable } from "./elements.js";
import type { Actions } from "./scene.js";

const TOP_NODES = 3;
const TOP_TERMS = 6;

const formatYears = ({ year_min, year_max }: DrawnCluster): string =>
  year_min === year_max ? String(year_min ?? "") : `${year_min}–${year_max}`;

export function renderClusterTable(drawing: Drawing, actions: Actions): HTMLElement[] {
  const { clusters, clusterCount, nodes, wording } = drawing;
  if (clusterCount === 0) return [h("p", { className: "faint" }, "This network was built without clusters.")];
  const rows = clusters.map((cluster) => {
    const topNodes = [...nodes.keys()].filter((index) => nodes[index].cluster === cluster.cluster).slice(0, TOP_NODES);
    return [
      renderAction(() => actions.selectCluster(cluster.cluster), ...renderClusterName(cluster)),
      formatNumber(cluster.size),
      h("span", { className: "unbroken" }, formatYears(cluster)),
      isolateText(cluster.terms.slice(0, TOP_TERMS).join(", ")),
      h(
        "ul",
        {},
        ...topNodes.map((index) =>
          h(
            "li",
            {},
            renderAction(() => actions.selectNode(index), isolateText(nodes[index].name)),
          ),
        ),
      ),
    ];
  });
  const share = clusters.length < clusterCount ? `the ${clusters.length} largest on the map, of ` : "";
  return [
    h("p", { className: "faint" }, `${wording.title}: ${share}${formatCount(clusterCount, "cluster")}.`),
    renderTable(["Cluster", "Size", "Years", "Distinctive terms", `Leading ${wording.nodes}`], rows),
  ];
}

export function renderReadingTable({ reading }: PageData, actions: Actions): HTMLElement {
  if (reading.length === 0) {
    return h("p", { className: "faint" }, "A reading order needs a bibliographic coupling network with clusters.");
  }
  const rows = reading.map(({ position, id, title, year, cluster, role, why }) => [
    String(position),
    renderAction(() => actions.selectPaper(id), isolateText(title ?? id)),
    String(year ?? ""),
    String(cluster),
    h("span", { className: "tag" }, role),
    isolateText(why),
  ]);
  return renderTable(["No.", "Paper", "Year", "Cluster", "Role", "Why"], rows);
}
