import { parseOpenAlexId } from "../../domain/records/identifiers.js";
import { cslDraft } from "./csl.js";
import { type Entry, entryOf, type Format, TOO_LARGE } from "./format.js";
import { fieldsOf, JSON_STRING, type JsonObject, listOf, parseLoosely, textOf } from "./json-values.js";
import { MAX_RECORD_SIZE } from "./limits.js";
import { lineCounter } from "./line-counter.js";
import { parseWork, workToRecord } from "./openalex-work.js";
import { plainDraft } from "./plain-table.js";
import type { RawRecord } from "./raw-record.js";
import { columnKey } from "./table.js";

const CSL_KEYS = ["issued", "container-title", "DOI", "URL", "citation-key", "page"];
const WORK_KEYS = ["display_name", "publication_year", "authorships", "referenced_works", "primary_location", "ids"];
const STRING_OR_BRACE = new RegExp(`${JSON_STRING}|[{}]`, "g");
const STARTS_AS_WORK = /^\s*\{\s*"id": ?"https:\/\/openalex\.org\/W/;

const isWork = (item: JsonObject): boolean =>
  parseOpenAlexId(textOf(item.id) ?? "") !== undefined &&
  (WORK_KEYS.some((key) => key in item) || !("year" in item || "authors" in item || isCsl(item)));

const isCsl = (item: JsonObject): boolean =>
  !("year" in item || "authors" in item) &&
  (CSL_KEYS.some((key) => key in item) || typeof listOf(item.author)[0] === "object");

/** A flat object, such as a line of our own export, is a row whose lists are already split. */
function flatDraft(item: JsonObject): RawRecord {
  const cell = (value: unknown): string | undefined => {
    if (!Array.isArray(value)) return textOf(value);
    const texts = value.flatMap((entry) => textOf(fieldsOf(entry).name ?? entry) ?? []);
    return texts.length > 0 ? `${texts.join("|")}|` : undefined;
  };
  const cells = new Map(Object.entries(item).map(([key, value]) => [columnKey(key), cell(value)]));
  return plainDraft({ get: (...keys) => keys.map((key) => cells.get(key)).find(Boolean) }, true);
}

/** The records in a value: itself, or those that an API's reply wraps. */
function itemsIn(value: unknown): unknown[] {
  const outer = fieldsOf(fieldsOf(value).message ?? value);
  const wrapped = "title" in outer ? undefined : [outer.results, outer.items, outer.references].find(Array.isArray);
  return wrapped ?? (Array.isArray(value) ? value : [outer]);
}

function itemEntry(value: unknown, line: number): Entry {
  const item = fieldsOf(value);
  const record = isWork(item) ? workToRecord(item) : undefined;
  return record ? { line, record } : entryOf({ line, size: 0 }, () => (isCsl(item) ? cslDraft(item) : flatDraft(item)));
}

/** The entries in one JSON value, which begins on `line`. */
export function jsonEntries(json: string, line: number): Entry[] {
  if (json.trim() === "") return [];
  try {
    const work =
      json.length <= MAX_RECORD_SIZE && STARTS_AS_WORK.test(json) && json.includes('"authorships"') && parseWork(json);
    if (work) return [{ line, record: work }];
    const found = itemsIn(parseLoosely(json));
    if (json.length > MAX_RECORD_SIZE * found.length && found.length > 0) return [{ line, fault: TOO_LARGE }];
    return found.map((item) => itemEntry(item, line));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [{ line, fault: "it is not valid JSON" }];
  }
}

/** Takes the outermost objects one by one, so that a broken one costs no other and each has its line. */
function* readObjects(text: string): Generator<Entry> {
  const lineAt = lineCounter(text);
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === "{" && depth++ === 0) start = index;
    else if (token === "}" && depth > 0 && --depth === 0)
      yield* jsonEntries(text.slice(start, index + 1), lineAt(start));
  }
  if (depth > 0) yield { line: lineAt(start), fault: "its closing brace is missing, so nothing after it was read" };
}

function* readLines(text: string): Generator<Entry> {
  for (const [at, line] of text.split("\n").entries()) yield* jsonEntries(line, at + 1);
}

const OPENS_AS_JSON = /^(?:\s|\/\/.*\n)*(?:\[\s*)?\{\s*"/;
const OPENALEX_WORK = /"id"\s*:\s*"https:\\?\/\\?\/openalex\.org\\?\/W/;
const CSL_KEY = /"(?:issued|container-title|DOI|family|literal)"\s*:/;
const NAMES_A_WORK = /"(?:title|doi|pmid)"\s*:/i;

/** Objects on lines of their own: the next follows the first, or the file has only that line. */
const isJsonLines = (head: string): boolean => /^\s*\{ ?".*(?:\n\s*\{|\}[ \t]*\n\s*$)/.test(head);

const signOf = (head: string, sign: RegExp): number => (OPENS_AS_JSON.test(head) && sign.test(head) ? 0 : -1);

const linesFormat = (name: string, sign: RegExp): Format => ({
  name,
  detect: (head) => (isJsonLines(head) ? signOf(head, sign) : -1),
  read: readLines,
});

const objectsFormat = (name: string, sign: RegExp): Format => ({
  name,
  detect: (head) => signOf(head, sign),
  read: readObjects,
});

export const JSON_LINES_FORMATS = [linesFormat("openalex-jsonl", OPENALEX_WORK), linesFormat("jsonl", NAMES_A_WORK)];

export const JSON_FORMATS = [
  objectsFormat("csl-json", CSL_KEY),
  objectsFormat("openalex-json", OPENALEX_WORK),
  objectsFormat("json", NAMES_A_WORK),
];
