// Shortens and wraps a cluster's name, which is a comma-separated list of terms, to fit a given width.
import { shorten } from "../../domain/common/text.js";

type MeasureText = (text: string) => number;

const LONGEST_NAME = 120;

/** The name with all its terms, then without the last, and so on down to the first term alone. */
function listShorterForms(name: string): string[] {
  const terms = name.split(", ");
  return terms.map((_, dropped) => terms.slice(0, terms.length - dropped).join(", "));
}

/** Fits a name on one line. It drops whole terms first, and cuts the first term only if that is still too wide. */
export function fitName(name: string, maxWidth: number, measureText: MeasureText): string {
  const whole = listShorterForms(name).find((form) => measureText(form) <= maxWidth);
  if (whole !== undefined) return whole;
  let length = Math.min(name.length, LONGEST_NAME);
  while (length > 1 && measureText(shorten(name, length)) > maxWidth) length--;
  return shorten(name, length);
}

/** Splits text into two lines of similar width, preferably after a comma. */
function splitInTwoLines(text: string, maxWidth: number, measureText: MeasureText): string[] {
  const words = text.split(" ");
  const splits = words
    .slice(1)
    .map((_, index) => [words.slice(0, index + 1).join(" "), words.slice(index + 1).join(" ")]);
  const widest = (lines: string[]): number => Math.max(...lines.map(measureText));
  splits.sort((a, b) => widest(a) - widest(b));
  return splits.find((lines) => lines[0].endsWith(",") && widest(lines) <= maxWidth) ?? splits[0] ?? [text];
}

/** Fits a name on one or two lines, keeping as many terms as possible. */
export function wrapName(name: string, maxWidth: number, measureText: MeasureText): string[] {
  let lines = [name];
  for (const form of listShorterForms(shorten(name, LONGEST_NAME))) {
    lines = measureText(form) <= maxWidth ? [form] : splitInTwoLines(form, maxWidth, measureText);
    if (lines.every((line) => measureText(line) <= maxWidth)) return lines;
  }
  // Even the first term does not fit. Allow a wider label before cutting it.
  return lines.map((line) => fitName(line, 1.4 * maxWidth, measureText));
}
