// The contents of the map's side panel: the list of clusters, a list of nodes, or one node's details.
import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import type { Details } from "../../exports/map/page-data.js";
import { action, clusterName, faint, h, isolated, swatch } from "../common/dom.js";
import { STATUS_LABELS } from "./colouring.js";

/** What a click in a panel or table can do. */
export type Actions = {
  selectNode(node: number): void;
  selectCluster(cluster: number): void;
  selectPaper(id: string): void;
  clear(): void;
};

const MOST_LISTED = 60;

function renderNodeList(drawing: Drawing, entries: [number, number][], actions: Actions): HTMLElement {
  const rows = entries.map(([index, weight]) => {
    const { colour, name } = drawing.nodes[index];
    return h(
      "li",
      {},
      action(() => actions.selectNode(index), swatch(colour), isolated(name), faint(formatNumber(weight))),
    );
  });
  return h("ul", { className: "rows" }, ...rows);
}

const renderBackButton = (actions: Actions): HTMLElement =>
  h("button", { type: "button", className: "back", onclick: () => actions.clear() }, "← Overview of the map");

const formatUnnamedNote = (count: number): string =>
  `Only an id is known for ${formatNumber(count)} of these works. To name them, run “b2g seed --resolve”, then build again.`;

export function renderLegendPanel(drawing: Drawing, actions: Actions): HTMLElement[] {
  const { clusters, clusterCount, nodes, wording } = drawing;
  if (clusters.length === 0)
    return renderListPanel(`Leading ${wording.nodes}`, [...nodes.keys()], drawing, actions).slice(1);
  const rows = clusters.map((cluster) =>
    h(
      "li",
      {},
      action(() => actions.selectCluster(cluster.cluster), ...clusterName(cluster), faint(formatNumber(cluster.size))),
    ),
  );
  const others = clusterCount - clusters.length;
  return [
    h("h2", {}, "Clusters"),
    h("ul", { className: "rows" }, ...rows),
    h("p", { className: "faint" }, others > 0 && `${formatCount(others, "other cluster")} in grey, or not shown.`),
    h("p", {}, drawing.unnamed > 0 && formatUnnamedNote(drawing.unnamed)),
    h("p", { className: "faint" }, "Click a node for its details. Scroll to zoom, and drag to move."),
  ];
}

/** Lists a search's matches or a cluster's members, highest weight first. */
export function renderListPanel(heading: string, found: number[], drawing: Drawing, actions: Actions): HTMLElement[] {
  const entries = found.slice(0, MOST_LISTED).map((index): [number, number] => [index, drawing.nodes[index].weight]);
  const cut = found.length > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : "";
  return [
    renderBackButton(actions),
    h("h2", { dir: "auto", tabIndex: -1 }, heading),
    h("p", { className: "faint" }, `${formatNumber(found.length)} on this map${cut}.`),
    renderNodeList(drawing, entries, actions),
  ];
}

function renderClusterAndWeight(node: DrawnNode, drawing: Drawing, actions: Actions): HTMLElement {
  const cluster = drawing.clusters.find((named) => named.cluster === node.cluster);
  return h(
    "p",
    {},
    cluster && action(() => actions.selectCluster(cluster.cluster), ...clusterName(cluster)),
    // The citation count is already shown as a tag.
    drawing.wording.weight !== "Citations" &&
      h("span", { className: "faint line" }, `${drawing.wording.weight}: ${formatNumber(node.weight)}`),
  );
}

function renderMetadata({ authors = [], venue, year, citations, status, retracted, url }: Details): HTMLElement[] {
  const tag = (text: string, kind = ""): HTMLElement => h("span", { className: `tag ${kind}` }, text);
  const link = url?.startsWith("https://") && h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
  return [
    h("p", { dir: "auto" }, authors.join("; ")),
    h("p", { className: "faint", dir: "auto" }, [venue, year].filter(Boolean).join(", ")),
    h(
      "p",
      {},
      retracted && tag("Retracted", "alert"),
      status && tag(STATUS_LABELS[status]),
      citations !== undefined && tag(formatCount(citations, "citation")),
    ),
    h("p", {}, link),
  ];
}

export function renderNodePanel(details: Details, node: DrawnNode, drawing: Drawing, actions: Actions): HTMLElement[] {
  const parts = [
    renderBackButton(actions),
    h("h2", { dir: "auto", tabIndex: -1 }, details.title),
    ...renderMetadata(details),
    renderClusterAndWeight(node, drawing, actions),
  ];
  if (details.abstract) parts.push(h("h3", {}, "Abstract"), h("p", { dir: "auto" }, details.abstract));
  if (node.neighbours.length > 0) {
    parts.push(
      h("h3", {}, `Strongest links (${drawing.wording.link})`),
      renderNodeList(drawing, node.neighbours, actions),
    );
  }
  return parts;
}
