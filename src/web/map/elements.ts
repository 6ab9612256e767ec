// The small elements from which the map page's panels and tables are built.

import type { DrawnCluster } from "../../exports/map/drawing.js";
import { type Child, h } from "../common/dom.js";

export function applyStyle<Kind extends HTMLElement>(element: Kind, style: Partial<CSSStyleDeclaration>): Kind {
  Object.assign(element.style, style);
  return element;
}

export const renderSwatch = (colour: string, className = ""): HTMLElement =>
  applyStyle(h("span", { className: `swatch ${className}` }), { background: colour });

export const renderFaint = (text: string): HTMLElement => h("span", { className: "faint" }, text);

/** A button that is styled as plain text. */
export const renderAction = (onclick: () => void, ...children: Child[]): HTMLButtonElement =>
  h("button", { type: "button", className: "action", onclick }, ...children);

/** Wraps a record's text in `<bdi>`, so that right-to-left text does not reorder what surrounds it. */
export const isolateText = (text: string): HTMLElement => h("bdi", {}, text);

export const renderClusterName = ({ cluster, label, colour }: DrawnCluster): HTMLElement[] => [
  renderSwatch(colour, "cluster-colour"),
  h("span", {}, `${cluster} · `, isolateText(label)),
];

export function renderTable(columns: string[], rows: Child[][]): HTMLElement {
  const head = h("tr", {}, ...columns.map((column) => h("th", { scope: "col" }, column)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("div", { className: "scroll", tabIndex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)));
}
