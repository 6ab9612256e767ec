import { escapeMarkup } from "../escape.js";

type Attributes = Record<string, string | number>;

export const short = (value: number): string => String(Math.round(value * 100) / 100);

/** `content` is markup already. */
export function element(name: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? short(value) : escapeMarkup(value)}"`,
  );
  return `<${name}${written.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

export const group = (attributes: Attributes, children: string[]): string =>
  element("g", attributes, `\n${children.join("\n")}\n`);

export const text = (content: string, attributes: Attributes): string =>
  element("text", attributes, escapeMarkup(content));
