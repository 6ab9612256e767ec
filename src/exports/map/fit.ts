import { shorten } from "../../domain/common/text.js";

type WidthOf = (text: string) => number;

const LONGEST = 120;

/** Each shorter form of a cluster's name, which is a list of terms: all of them, then one fewer, down to the first. */
function formsOf(name: string): string[] {
  const terms = name.split(", ");
  return terms.map((_, dropped) => terms.slice(0, terms.length - dropped).join(", "));
}

/** A cluster's name on one line. It loses whole terms before it loses letters. */
export function fitName(name: string, room: number, widthOf: WidthOf): string {
  const whole = formsOf(name).find((form) => widthOf(form) <= room);
  if (whole !== undefined) return whole;
  let length = Math.min(name.length, LONGEST);
  while (length > 1 && widthOf(shorten(name, length)) > room) length--;
  return shorten(name, length);
}

/** The two lines of most even length, broken after a term where that fits. */
function twoLines(text: string, room: number, widthOf: WidthOf): string[] {
  const words = text.split(" ");
  const splits = words.slice(1).map((_, at) => [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")]);
  const widest = (lines: string[]): number => Math.max(...lines.map(widthOf));
  splits.sort((a, b) => widest(a) - widest(b));
  return splits.find((lines) => lines[0].endsWith(",") && widest(lines) <= room) ?? splits[0] ?? [text];
}

/** A cluster's name on one line or two, with as many of its terms as fit. */
export function wrapName(name: string, room: number, widthOf: WidthOf): string[] {
  let lines = [name];
  for (const form of formsOf(shorten(name, LONGEST))) {
    lines = widthOf(form) <= room ? [form] : twoLines(form, room, widthOf);
    if (lines.every((line) => widthOf(line) <= room)) return lines;
  }
  // The first term is worth a wider plate.
  return lines.map((line) => fitName(line, 1.4 * room, widthOf));
}
