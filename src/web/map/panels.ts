// The contents of the map's side panel: the legend, a list of nodes, or one node's details.

import { formatCount, formatNumber, formatWeight } from "../../domain/common/text.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import type { Details } from "../../exports/map/page-data.js";
import { h } from "../common/dom.js";
import { STATUS_LABELS } from "./colouring.js";
import { isolateText, renderAction, renderClusterName, renderFaint, renderSwatch } from "./elements.js";
import type { Actions, Scene } from "./scene.js";

const FIRST_LISTED = 60;

function renderNodeList({ drawing, colouring }: Scene, entries: [number, number][], actions: Actions): HTMLElement {
  const rows = entries.map(([index, weight]) => {
    const node = drawing.nodes[index];
    const parts = [renderSwatch(colouring.getColour(node)), isolateText(node.name), renderFaint(formatWeight(weight))];
    return h(
      "li",
      {},
      renderAction(() => actions.selectNode(index), ...parts),
    );
  });
  return h("ul", { className: "rows" }, ...rows);
}

const formatUnnamedNote = (count: number): string =>
  `Only an id is known for ${formatNumber(count)} of these works. To name them, run “b2g seed --resolve”, then build again.`;

function renderClusterLegend({ clusters, clusterCount }: Drawing, actions: Actions): HTMLElement[] {
  const rows = clusters.map((cluster) =>
    h(
      "li",
      {},
      renderAction(
        () => actions.selectCluster(cluster.cluster),
        ...renderClusterName(cluster),
        renderFaint(formatNumber(cluster.size)),
      ),
    ),
  );
  const others = clusterCount - clusters.length;
  return [
    h("h2", { tabIndex: -1 }, "Clusters"),
    h("ul", { className: "rows" }, ...rows),
    h("p", { className: "faint" }, others > 0 && `${formatCount(others, "other cluster")} in grey, or not shown.`),
  ];
}

function renderColourLegend({ title, legend }: Scene["colouring"]): HTMLElement[] {
  const rows = legend.map(({ colour, text, count }) =>
    h("li", {}, renderSwatch(colour), text, renderFaint(formatNumber(count))),
  );
  return [h("h2", { tabIndex: -1 }, title), h("ul", { className: "rows legend" }, ...rows)];
}

/** Explains the colours that the map has now. */
export function renderLegendPanel(scene: Scene, actions: Actions): HTMLElement[] {
  const { drawing, colouring } = scene;
  const byCluster = colouring.id === "cluster";
  if (byCluster && drawing.clusters.length === 0)
    return renderListPanel(`Leading ${drawing.wording.nodes}`, [...drawing.nodes.keys()], scene, actions);
  return [
    ...(byCluster ? renderClusterLegend(drawing, actions) : renderColourLegend(colouring)),
    h("p", {}, drawing.unnamed > 0 && formatUnnamedNote(drawing.unnamed)),
    h("p", { className: "faint" }, "Click a node for its details. Scroll to zoom, and drag to move."),
  ];
}

/** Lists a search's matches or a cluster's members. A long list starts short, and ends with a button for the rest. */
export function renderListPanel(heading: string, found: number[], scene: Scene, actions: Actions): HTMLElement[] {
  const listed = scene.listsAll ? found : found.slice(0, FIRST_LISTED);
  const entries = listed.map((index): [number, number] => [index, scene.drawing.nodes[index].weight]);
  const isCut = listed.length < found.length;
  const summary = `${formatNumber(found.length)} on this map${isCut ? `; the first ${FIRST_LISTED} are listed` : ""}.`;
  const showAll = { type: "button", className: "more", onclick: () => actions.listAll(listed.length) } as const;
  return [
    h("h2", { dir: "auto", tabIndex: -1 }, heading),
    h("p", { className: "faint" }, summary),
    renderNodeList(scene, entries, actions),
    ...(isCut ? [h("button", showAll, `Show all ${formatNumber(found.length)}`)] : []),
  ];
}

function renderClusterAndWeight(node: DrawnNode, drawing: Drawing, actions: Actions): HTMLElement {
  const cluster = drawing.clusters.find((named) => named.cluster === node.cluster);
  return h(
    "p",
    {},
    cluster && renderAction(() => actions.selectCluster(cluster.cluster), ...renderClusterName(cluster)),
    // The citation count is already shown as a tag.
    drawing.wording.weight !== "Citations" &&
      h("span", { className: "faint line" }, `${drawing.wording.weight}: ${formatWeight(node.weight)}`),
    drawing.hasMeans &&
      node.year !== undefined &&
      h("span", { className: "faint line" }, `Mean year: ${node.year.toFixed(1)}`),
    drawing.hasMeans &&
      node.citations !== undefined &&
      h("span", { className: "faint line" }, `Mean citations: ${node.citations.toFixed(1)}`),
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

export function renderNodePanel(details: Details, node: DrawnNode, scene: Scene, actions: Actions): HTMLElement[] {
  const { drawing } = scene;
  const parts = [
    h("h2", { dir: "auto", tabIndex: -1 }, details.title),
    ...renderMetadata(details),
    renderClusterAndWeight(node, drawing, actions),
  ];
  if (details.abstract) parts.push(h("h3", {}, "Abstract"), h("p", { dir: "auto" }, details.abstract));
  if (node.neighbours.length > 0) {
    parts.push(
      h("h3", {}, `Strongest links (${drawing.wording.link})`),
      renderNodeList(scene, node.neighbours, actions),
    );
  }
  return parts;
}
