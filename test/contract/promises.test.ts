import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { listPromises } from "../../scripts/docs/promises.mjs";
import { publishedSchema } from "../support/contract.js";

const promised = readFileSync(new URL("promises.txt", import.meta.url), "utf8")
  .trimEnd()
  .split("\n");

/** A flag that was required may become optional: every call that worked still does. */
function requiresNoMore(schema, promise) {
  const [, name, flags] = promise.match(/^(.+): requires (.+)$/) ?? [];
  const command = schema.commands.find((each) => each.name === name);
  return command?.flags.every((flag) => !flag.required || flags.split(", ").includes(flag.name));
}

function broken(schema) {
  const kept = new Set(listPromises(schema));
  return promised.filter((promise) => !kept.has(promise) && !requiresNoMore(schema, promise));
}

test("the binary keeps every promise in promises.txt", async () => {
  expect(broken(await publishedSchema())).toEqual([]);
});

test.each([
  [
    "a command is removed",
    (list, schema) => schema.commands.splice(schema.commands.indexOf(list), 1),
    "read list: requires nothing",
  ],
  ["a flag is removed", (list) => list.flags.shift(), "read list: --query is query, string"],
  [
    "a flag becomes required",
    (list) => Object.assign(list.flags[0], { required: true }),
    "read list: requires nothing",
  ],
  [
    "a choice is removed",
    (list) => list.flags.find(({ key }) => key === "status").choices.pop(),
    "read list: --status takes rejected",
  ],
  ["a key is removed", (list) => delete list.output_schema.properties.count, "read list: data.count is integer"],
  [
    "a key is retyped",
    (list) => Object.assign(list.output_schema.properties.count, { type: "string" }),
    "read list: data.count is integer",
  ],
])("it notices when %s", async (_, change, promise) => {
  const schema = structuredClone(await publishedSchema());
  change(
    schema.commands.find(({ name }) => name === "read list"),
    schema,
  );
  expect(broken(schema)).toContain(promise);
});
