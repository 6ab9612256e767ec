import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { splitCommandLine, start } from "./binary.js";

let printed = null;
/** The `data` of `b2g schema --json`, fetched once for each test file. */
export function publishedSchema() {
  printed ??= start(["schema", "--json"]).done.then(({ stdout }) => JSON.parse(stdout).data);
  return printed;
}

/** Copies a schema so that it forbids undeclared keys. The published schemas allow them, for later releases. */
function forbidExtraKeys(schema) {
  if (typeof schema !== "object" || schema === null) return schema;
  if (Array.isArray(schema)) return schema.map(forbidExtraKeys);
  const copy = Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, forbidExtraKeys(value)]));
  return [copy.type].flat().includes("object") && copy.properties ? { additionalProperties: false, ...copy } : copy;
}

const ajv = new Ajv2020({ allowUnionTypes: true, validateFormats: false, allErrors: true });
const validators = new Map();

function check(name, schema, value) {
  if (!validators.has(name)) validators.set(name, ajv.compile(forbidExtraKeys(schema)));
  const validate = validators.get(name);
  const faults = validate(value)
    ? []
    : validate.errors.slice(0, 8).map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`);
  expect(faults, `${name} against its published schema`).toEqual([]);
}

function findSuggestions(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    /^(fix|next|resume)_command$/.test(key) && typeof member === "string" ? [member] : findSuggestions(member),
  );
}

const tried = new Set();

/**
 * Runs the command lines that an envelope suggests, once for each combination of command and flags.
 * Commands that write run with --preview, so that they do not change the test's workspace.
 */
async function trySuggestions(envelope, options, commands) {
  for (const line of findSuggestions(envelope)) {
    const [binary, ...args] = splitCommandLine(line);
    expect(binary, line).toBe("b2g");
    const entry = commands.findLast(({ name }) => `${args.join(" ")} `.startsWith(`${name} `));
    const shape = [entry?.name, ...args.filter((word) => word.startsWith("--"))].join(" ");
    if (tried.has(shape) || (envelope.data.preview && envelope.command === "init")) continue;
    tried.add(shape);
    const preview = entry?.flags.some(({ key }) => key === "preview") ? ["--preview"] : [];
    const env = { ...options.env, B2G_LOCK_TIMEOUT: "0" };
    const { code, stderr } = await start([...args, ...preview], { cwd: options.cwd, env }).done;
    expect([0, 2, 5], `${line}\n${stderr}`).toContain(code);
  }
}

/** Checks an envelope against the schema that the binary prints, and tries the commands that it suggests. */
export async function checkEnvelope(envelope, options = {}) {
  const { envelope_schema, commands } = await publishedSchema();
  check("envelope", envelope_schema, envelope);
  const entry = commands.find(({ name }) => name === envelope.command);
  if (envelope.ok && entry && !("help" in envelope.data)) check(entry.name, entry.output_schema, envelope.data);
  await trySuggestions(envelope, options, commands);
}
