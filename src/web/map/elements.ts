// The small elements from which the map page's panels and tables are built.

import type { DrawnCluster } from "../../exports/map/drawing.js";
import { type Child, h } from "../common/dom.js";

export function styled<Kind extends HTMLElement>(element: Kind, style: Partial<CSSStyleDeclaration>): Kind {
  Object.assign(element.style, style);
  return element;
}

export const swatch = (colour: string, className = ""): HTMLElement =>
  styled(h("span", { className: `swatch ${className}` }), { background: colour });

export const faint = (text: string): HTMLElement => h("span", { className: "faint" }, text);

/** A button that is styled as plain text. */
export const action = (onclick: () => void, ...children: Child[]): HTMLButtonElement =>
  h("button", { type: "button", className: "action", onclick }, ...children);

/** Wraps a record's text in `<bdi>`, so that right-to-left text does not reorder what surrounds it. */
export const isolated = (text: string): HTMLElement => h("bdi", {}, text);

export const clusterName = ({ cluster, label, colour }: DrawnCluster): HTMLElement[] => [
  swatch(colour, "cluster-colour"),
  h("span", {}, `${cluster} · `, isolated(label)),
];

export function table(columns: string[], rows: Child[][]): HTMLElement {
  const head = h("tr", {}, ...columns.map((column) => h("th", { scope: "col" }, column)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("div", { className: "scroll", tabIndex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)));
}
