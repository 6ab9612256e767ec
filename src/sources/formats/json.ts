import { parseOpenAlexId } from "../../domain/records/identifiers.js";
import { readCslItem } from "./csl.js";
import { createEntry, type Entry, type Format, TOO_LARGE } from "./format.js";
import { asList, asObject, asText, JSON_STRING, type JsonObject, parseLenientJson } from "./json-values.js";
import { MAX_RECORD_SIZE } from "./limits.js";
import { createLineCounter } from "./line-counter.js";
import { parseWork, workToRecord } from "./openalex-work.js";
import { readPlainRow } from "./plain-table.js";
import type { RawRecord } from "./raw-record.js";
import { readClinicalTrialsStudy } from "./registers.js";
import { toColumnKey } from "./table.js";
import type { WrittenFields } from "./unread-fields.js";

const CSL_KEYS = ["issued", "container-title", "DOI", "URL", "citation-key", "page"];
const WORK_KEYS = ["display_name", "publication_year", "authorships", "referenced_works", "primary_location", "ids"];
const STRING_OR_BRACE = new RegExp(`${JSON_STRING}|[{}]`, "g");
const STARTS_AS_WORK = /^\s*\{\s*"id": ?"https:\/\/openalex\.org\/W/;

const isWork = (item: JsonObject): boolean =>
  parseOpenAlexId(asText(item.id) ?? "") !== undefined &&
  (WORK_KEYS.some((key) => key in item) || !("year" in item || "authors" in item || isCsl(item)));

const isCsl = (item: JsonObject): boolean =>
  !("year" in item || "authors" in item) &&
  (CSL_KEYS.some((key) => key in item) || typeof asList(item.author)[0] === "object");

function toCell(value: unknown): string | undefined {
  if (!Array.isArray(value)) return asText(value);
  const texts = value.flatMap((entry) => asText(asObject(entry).name ?? entry) ?? []);
  return texts.length > 0 ? `${texts.join("|")}|` : undefined;
}

const listKeys = (item: JsonObject): WrittenFields => ({
  kind: "key",
  list: (isWanted) =>
    Object.keys(item)
      .filter(isWanted)
      .map((key) => [key, toCell(item[key]) ?? ""]),
});

/** Reads a flat object, such as a line of bib2graph's JSON Lines export, as a table row with its keys as headers. */
function readFlatObject(item: JsonObject): RawRecord {
  const cells = new Map(Object.entries(item).map(([key, value]) => [toColumnKey(key), toCell(value)]));
  return readPlainRow({ get: (...keys) => keys.map((key) => cells.get(key)).find(Boolean) }, true);
}

/** Returns the records in a JSON value: the value itself, its elements, or the list inside an API response. */
function unwrapItems(value: unknown): unknown[] {
  const outer = asObject(asObject(value).message ?? value);
  const wrapped =
    "title" in outer ? undefined : [outer.results, outer.items, outer.references, outer.studies].find(Array.isArray);
  return wrapped ?? (Array.isArray(value) ? value : [outer]);
}

function toRawRecord(item: JsonObject): RawRecord {
  if ("protocolSection" in item) return readClinicalTrialsStudy(item);
  return isCsl(item) ? readCslItem(item) : readFlatObject(item);
}

function readItem(value: unknown, line: number): Entry {
  const item = asObject(value);
  const record = isWork(item) ? workToRecord(item) : undefined;
  return record ? { line, record } : createEntry({ line, size: 0, written: listKeys(item) }, () => toRawRecord(item));
}

/** Reads the records in the JSON text of one value, which begins on `line` of the file. */
function readJsonEntries(json: string, line: number): Entry[] {
  if (json.trim() === "") return [];
  try {
    const work =
      json.length <= MAX_RECORD_SIZE && STARTS_AS_WORK.test(json) && json.includes('"authorships"') && parseWork(json);
    if (work) return [{ line, record: work }];
    const found = unwrapItems(parseLenientJson(json));
    if (json.length > MAX_RECORD_SIZE * found.length && found.length > 0) return [{ line, fault: TOO_LARGE }];
    return found.map((item) => readItem(item, line));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [{ line, fault: "it is not valid JSON" }];
  }
}

/**
 * Parses each outermost object separately, so that an invalid one does not affect the others and each has a line
 * number.
 */
function* readObjects(text: string): Generator<Entry> {
  const lineAt = createLineCounter(text);
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === "{" && depth++ === 0) start = index;
    else if (token === "}" && depth > 0 && --depth === 0)
      yield* readJsonEntries(text.slice(start, index + 1), lineAt(start));
  }
  if (depth > 0) yield { line: lineAt(start), fault: "its closing brace is missing, so nothing after it was read" };
}

/** Reads some lines of a JSON Lines file. A streamed file does not pass through `decode`, which removes byte order marks. */
export function* readJsonLines(lines: Iterable<string>, firstLine: number): Generator<Entry> {
  let line = firstLine;
  for (const json of lines) yield* readJsonEntries(json.replaceAll("\ufeff", ""), line++);
}

const OPENS_AS_JSON = /^(?:\s|\/\/.*\n)*(?:\[\s*)?\{\s*"/;
const OPENALEX_WORK = /"id"\s*:\s*"https:\\?\/\\?\/openalex\.org\\?\/W/;
const CSL_KEY = /"(?:issued|container-title|DOI|family|literal)"\s*:/;
const IDENTIFYING_KEY = /"(?:title|doi|pmid)"\s*:/i;

/** JSON Lines from the start: the first line starts an object, and the next starts another or there is no next. */
const LINES_FROM_START = /^\s*\{ ?".*(?:\n\s*\{|\}[ \t]*\n\s*$)/;
/** JSON Lines below one other line, such as a title or a record whose start is cut off. */
const LINES_AFTER_OTHER_LINE = /^.*\n\{ ?".*\}[ \t]*\n\{ ?"/;

const isJsonLines = (head: string): boolean => LINES_FROM_START.test(head) || LINES_AFTER_OTHER_LINE.test(head);

const defineLinesFormat = (name: string, pattern: RegExp): Format => ({
  name,
  detect: (head) => (isJsonLines(head) && pattern.test(head) ? 0 : -1),
  read: (text) => readJsonLines(text.split("\n"), 1),
});

const defineObjectsFormat = (name: string, pattern: RegExp): Format => ({
  name,
  detect: (head) => (OPENS_AS_JSON.test(head) && pattern.test(head) ? 0 : -1),
  read: readObjects,
});

export const JSON_LINES_FORMATS = [
  defineLinesFormat("openalex-jsonl", OPENALEX_WORK),
  defineLinesFormat("jsonl", IDENTIFYING_KEY),
];

export const JSON_FORMATS = [
  defineObjectsFormat("clinicaltrials-json", /"protocolSection"\s*:/),
  defineObjectsFormat("csl-json", CSL_KEY),
  defineObjectsFormat("openalex-json", OPENALEX_WORK),
  defineObjectsFormat("json", IDENTIFYING_KEY),
];
