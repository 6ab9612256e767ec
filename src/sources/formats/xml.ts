import { Parser } from "htmlparser2";
import { createEntry, type Entry, TOO_LARGE } from "./format.js";
import { MAX_RECORD_SIZE } from "./limits.js";
import type { RawRecord } from "./raw-record.js";
import type { WrittenFields } from "./unread-fields.js";

/** Real records nest about ten deep, and formulas somewhat more. */
const MAX_DEPTH = 100;
/** These elements change what their text means, so their tags are kept for `toPlainText`. */
const KEPT_TAG = /^(?:su[bp]$|mml:)/;

export class XmlElement {
  readonly children: (XmlElement | string)[] = [];

  constructor(
    readonly name: string,
    readonly attributes: Record<string, string | undefined> = {},
  ) {}

  /** The elements at these paths below this one, such as `Journal/Title`. */
  all(...paths: string[]): XmlElement[] {
    const found: XmlElement[] = [];
    for (const path of paths) this.collect(path.split("/"), 0, found);
    return found;
  }

  /** The text of each element at these paths that has any. */
  texts(...paths: string[]): string[] {
    return this.all(...paths)
      .map((element) => element.text.trim())
      .filter(Boolean);
  }

  /** The text of the first element at these paths that has any. */
  get(...paths: string[]): string | undefined {
    return this.texts(...paths)[0];
  }

  /** All the text inside this element. */
  get text(): string {
    let text = "";
    for (const child of this.children) {
      if (typeof child === "string") text += child;
      else text += KEPT_TAG.test(child.name) ? `<${child.name}>${child.text}</${child.name}>` : child.text;
    }
    return text;
  }

  private collect(names: string[], depth: number, found: XmlElement[]): void {
    for (const child of this.children) {
      if (typeof child === "string" || child.name !== names[depth]) continue;
      if (depth === names.length - 1) found.push(child);
      else child.collect(names, depth + 1, found);
    }
  }
}

/**
 * Parses XML into its first element, or gives `undefined` if it has none or nests too deep. No DTD is read and only
 * XML's own entities are expanded, so the result is never larger than the text. Unclosed elements are tolerated.
 */
export function parseXml(xml: string): XmlElement | undefined {
  const open = [new XmlElement("")];
  let tooDeep = false;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = new XmlElement(name, attributes);
        open[open.length - 1].children.push(element);
        tooDeep ||= open.push(element) > MAX_DEPTH;
        if (tooDeep) parser.pause();
      },
      ontext: (text) => open[open.length - 1].children.push(text),
      onclosetag: () => open.length > 1 && open.pop(),
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return tooDeep ? undefined : open[0].children.find((child) => typeof child !== "string");
}

/** Lists a record's own elements. Deeper ones describe other things, such as the works that it cites. */
const listElements = ({ children }: XmlElement): WrittenFields => ({
  kind: "element",
  list: (isWanted) =>
    children
      .filter((child) => typeof child !== "string")
      .filter(
        (child) =>
          isWanted(child.name) && child.children.every((part) => typeof part === "string" || part.name === "style"),
      )
      .map((child) => [child.name, child.text]),
});

/**
 * Reads each element that has one of these `names` as a record, numbered from 1. Each is parsed by itself, so that damage to one does not
 * affect the others and the file is never held as one tree.
 */
export function* readXmlEntries(
  text: string,
  names: string[],
  toRawRecord: (element: XmlElement) => RawRecord,
): Generator<Entry> {
  const opening = new RegExp(`<(${names.join("|")})[\\s>]`, "g");
  for (let start = opening.exec(text), line = 1; start; line++) {
    const next = opening.exec(text);
    const xml = text.slice(start.index, next?.index);
    const isClosed = xml.includes(`</${start[1]}`);
    const element = xml.length > MAX_RECORD_SIZE ? undefined : parseXml(xml);
    const warning = isClosed ? undefined : `has no closing </${start[1]}> and may be incomplete`;
    if (element)
      yield createEntry(
        { line, size: xml.length, written: listElements(element) },
        () => toRawRecord(element),
        warning,
      );
    else yield { line, fault: xml.length > MAX_RECORD_SIZE ? TOO_LARGE : "its XML is damaged" };
    start = next;
  }
}
