import { SaxesParser } from "saxes";

/** An RIS export of the works with these numbers, which have the DOIs of `work`. */
export const risOf = (numbers) =>
  numbers.map((n) => `TY  - JOUR\nTI  - Fen study ${n}\nPY  - ${1999 + n}\nDO  - 10.5555/w${n}\nER  - \n`).join("");

export const named = (numbers) => numbers.map((number) => `10.5555/w${number}`);

/** The words of a diagram, which must be well-formed XML. */
export function textOf(svg) {
  const texts = [];
  const parser = new SaxesParser();
  parser.on("text", (text) => texts.push(text));
  parser.write(svg).close();
  return texts.join(" ").replace(/\s+/g, " ");
}
