import { roundCoordinate } from "../../domain/networks/layout/geometry.js";
import { escapeMarkup } from "./escape.js";

type Attributes = Record<string, string | number>;

/** Writes an SVG element. Attributes are escaped, but `content` is not: it must be markup already. */
export function element(name: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? roundCoordinate(value) : escapeMarkup(value)}"`,
  );
  return `<${name}${written.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

const joinLines = (children: string[]): string => `\n${children.join("\n")}\n`;

export const group = (attributes: Attributes, children: string[]): string =>
  element("g", attributes, joinLines(children));

export const text = (content: string, attributes: Attributes): string =>
  element("text", attributes, escapeMarkup(content));

export const title = (content: string): string => element("title", {}, escapeMarkup(content));

type Page = { name: string; width: number; height: number };

/** Writes a complete SVG file with a white background. `attributes` go on the root element. */
export function svgFile({ name, width, height }: Page, attributes: Attributes, children: string[]): string {
  const viewBox = `0 0 ${roundCoordinate(width)} ${roundCoordinate(height)}`;
  const root = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox, ...attributes };
  const content = [title(name), element("rect", { width, height, fill: "#ffffff" }), ...children];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("svg", root, joinLines(content))}\n`;
}
