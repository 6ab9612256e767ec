// Validates the YAML file that `curate protocol` takes.
import * as z from "zod";
import { type B2gError, dataError } from "../../../domain/common/errors.js";
import { suggestChoice } from "../../../domain/common/suggestion.js";
import { fold, shorten } from "../../../domain/common/text.js";
import { STAGES } from "../../../domain/records/decision.js";
import { DEFAULT_PROTOCOL, type FieldType, type Protocol } from "../../../domain/screening/protocol.js";
import { PAPER_FIELDS } from "../../papers/paper-fields.js";

const MAX_SCREENERS = 20;

/** A protocol's field shares tables with these, so it may not have one of their names. */
const BUILT_IN_NAMES = [
  ...Object.keys(PAPER_FIELDS),
  ..."scent why cluster records tags extracted corrections study url pdf_url cite_key snippet status".split(" "),
  ..."openalex_url scent_score decision reason note screener workspace doi_url conflict".split(" "),
  // `curate apply` reads these as decisions.
  ..."included final_included label_included asreview_label asreview_note".split(" "),
];

/** Sheets compare column names without case, spaces or punctuation. */
const toNameKey = (name: string): string => fold(name).replaceAll(" ", "");

type Mapping = Record<string, unknown>;

const isMapping = (value: unknown): value is Mapping =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A value that the protocol cannot take. `place` is its path, such as `screeners.fulltext`. */
class InvalidValue extends Error {
  constructor(
    readonly place: string,
    problem: string,
  ) {
    super(problem);
  }
}

const wrongType = (place: string, value: unknown, expected: string): InvalidValue =>
  new InvalidValue(place, `it takes ${expected}, not ${shorten(JSON.stringify(value), 60)}.`);

function parseMapping(value: unknown, place: string, keys: readonly string[], example: string): Mapping {
  if (value === null || value === undefined) return {};
  if (!isMapping(value)) throw wrongType(place, value, `keys with values, such as ${example}`);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown !== undefined)
    throw new InvalidValue(place, `there is no key ${unknown}. ${suggestChoice(unknown, keys, "keys")}`);
  return value;
}

function parseItem(value: unknown, place: string): string {
  // YAML reads the unquoted item `Population: adults` as a key with a value.
  const entries = isMapping(value) ? Object.entries(value) : [];
  const item = entries.length === 1 && typeof entries[0][1] !== "object" ? entries[0].join(": ") : value;
  if (typeof item === "object" || String(item).trim() === "") throw wrongType(place, value, "text");
  return String(item).trim();
}

function parseList(value: unknown, place: string): string[] {
  if (value === null || value === undefined) return [];
  if (!Array.isArray(value)) throw wrongType(place, value, "a list, such as [one, another]");
  return value.map((item, at) => parseItem(item, `${place}, item ${at + 1}`));
}

/** A list that people choose from, so no two items may differ in case alone. */
function parseChoices(value: unknown, place: string): string[] {
  const items = parseList(value, place);
  const keys = items.map((item) => item.toLowerCase());
  const repeated = items.find((_, at) => keys.indexOf(keys[at]) < at);
  if (repeated !== undefined) throw new InvalidValue(place, `"${repeated}" is listed twice. Remove one.`);
  return items;
}

function parseIncludeAndExclude(value: unknown, place: string): Protocol["criteria"] {
  const { include, exclude } = parseMapping(value, place, ["include", "exclude"], "{include: [...], exclude: [...]}");
  return { include: parseList(include, `${place}.include`), exclude: parseList(exclude, `${place}.exclude`) };
}

function parseScreeners(value: unknown): Protocol["screeners"] {
  const given = parseMapping(value, "screeners", STAGES, "{screening: 2, fulltext: 2}");
  const screeners = { ...DEFAULT_PROTOCOL.screeners };
  for (const stage of STAGES) {
    const count = given[stage] ?? 1;
    const parsed = z.int().min(1).max(MAX_SCREENERS).safeParse(count);
    if (!parsed.success) throw wrongType(`screeners.${stage}`, count, `a whole number from 1 to ${MAX_SCREENERS}`);
    screeners[stage] = parsed.data;
  }
  return screeners;
}

function parseFieldType(value: unknown, place: string): FieldType {
  if (value === "text" || value === "number") return value;
  if (Array.isArray(value) && value.length > 0) return parseChoices(value, place);
  throw wrongType(place, value, "text, number or a list of values");
}

function parseFields(value: unknown): Protocol["fields"] {
  const given = parseMapping(value, "fields", Object.keys(value ?? {}), "{sites: number, country: text}");
  const taken = new Map(BUILT_IN_NAMES.map((name) => [toNameKey(name), `the built-in field or column ${name}`]));
  return Object.fromEntries(
    Object.entries(given).map(([name, type]) => {
      const place = `fields.${name}`;
      if (!/^\p{L}[^=\p{Cc}]{0,59}$/u.test(name) || name !== name.trim())
        throw new InvalidValue(place, "a name starts with a letter, and has at most 60 characters and no =.");
      const clash = taken.get(toNameKey(name));
      if (clash) throw new InvalidValue(place, `that is the name of ${clash}. Choose another.`);
      taken.set(toNameKey(name), `the field ${name}`);
      return [name, parseFieldType(type, place)];
    }),
  );
}

function parseDocument(document: unknown): Protocol {
  const given = parseMapping(document, "", Object.keys(DEFAULT_PROTOCOL), "question: Does rewetting restore moss?");
  const question = given.question ?? "";
  if (typeof question !== "string") throw wrongType("question", question, "text");
  return {
    question: question.trim() || null,
    criteria: parseIncludeAndExclude(given.criteria, "criteria"),
    screeners: parseScreeners(given.screeners),
    reasons: parseChoices(given.reasons, "reasons"),
    highlight: parseIncludeAndExclude(given.highlight, "highlight"),
    fields: parseFields(given.fields),
  };
}

const refuse = (message: string): B2gError =>
  dataError(`${message} Nothing was stored.`, { fix: ["curate", "protocol", "--help"] });

/** Converts parsed YAML into a protocol, with defaults for the keys that it lacks. The error names the faulty key. */
export function parseProtocol(document: unknown, path: string): Protocol {
  if (document === null || document === undefined) throw refuse(`${path} is empty.`);
  try {
    return parseDocument(document);
  } catch (error) {
    if (!(error instanceof InvalidValue)) throw error;
    throw refuse(`In ${path}${error.place && `, at ${error.place}`}: ${error.message}`);
  }
}
