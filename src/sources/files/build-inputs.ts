import { readFile, stat } from "node:fs/promises";
import { dataError, getErrorMessage, usageError } from "../../domain/common/errors.js";
import type { Replacement, Thesaurus } from "../../domain/keywords/thesaurus.js";
import { splitRow } from "../formats/delimited.js";
import { MEGABYTE } from "../formats/limits.js";
import { decode } from "./decode.js";

const MAX_BYTES = 32 * MEGABYTE;
const FORMS =
  'A thesaurus is JSON, {"concepts": {"Name": {"aliases_en": […]}}}, or a table with the columns "label" and "replace by".';

async function textOf(path: string, flag: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found || found.isDirectory()) throw usageError(`${flag} names ${path}, which is not a file. Check the path.`);
  if (found.size > MAX_BYTES)
    throw dataError(`${path} is larger than the limit of ${MAX_BYTES / MEGABYTE} MB for ${flag}.`);
  return (await decode(await readFile(path))).text;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function parsedJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw dataError(`${path} is not valid JSON (${getErrorMessage(cause)}). ${FORMS}`, { cause });
  }
}

function fromConcepts(document: unknown, path: string): Thesaurus {
  if (!isObject(document) || !isObject(document.concepts))
    throw dataError(`${path} has no "concepts" object. ${FORMS}`);
  const replacements = Object.entries(document.concepts).flatMap(([concept, fields]) => {
    const name = concept.trim();
    if (!name || !isObject(fields))
      throw dataError(`${path}: the concept "${concept}" needs a name and an object. ${FORMS}`);
    const aliases = Object.entries(fields).flatMap(([key, value]) => (key.startsWith("aliases_") ? (value ?? []) : []));
    if (aliases.some((alias) => typeof alias !== "string"))
      throw dataError(`${path}: the aliases of "${name}" must be texts.`);
    return [name, ...(aliases as string[])].map((alias): Replacement => [alias, name]);
  });
  return { replacements, coversNames: false };
}

function fromTable(text: string, path: string): Thesaurus {
  const body = text.trimStart();
  const delimiter = ["\t", ";", ","].find((mark) => body.split("\n", 1)[0].includes(mark)) ?? "\t";
  const header = splitRow(body, 0, delimiter);
  const columns = header.cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ""));
  const [from, to] = [columns.indexOf("label"), columns.indexOf("replaceby")];
  if (from < 0 || to < 0) throw dataError(`${path} does not begin as a thesaurus does. ${FORMS}`);
  const replacements: Replacement[] = [];
  for (let at = header.end; at < body.length; ) {
    const { cells, end, unclosed } = splitRow(body, at, delimiter);
    if (unclosed || cells.slice(columns.length).some((cell) => cell.trim())) {
      const line = text.slice(0, text.length - body.length + at).split("\n").length;
      throw dataError(
        `${path}, line ${line}, does not fit the header's columns. Check its separators and quotation marks.`,
      );
    }
    if (cells[from]?.trim()) replacements.push([cells[from].trim(), cells[to]?.trim() ?? ""]);
    at = end;
  }
  return { replacements, coversNames: true };
}

export async function readNetworksFile(path: string): Promise<unknown> {
  const text = await textOf(path, "--spec");
  return (await import("./yaml.js")).parseYaml(text, path);
}

export async function readThesaurus(path: string): Promise<Thesaurus> {
  const text = await textOf(path, "--thesaurus");
  return /^\s*[{[]/.test(text) ? fromConcepts(parsedJson(text, path), path) : fromTable(text, path);
}
