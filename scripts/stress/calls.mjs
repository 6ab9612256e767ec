// The calls that are killed: at least one for each command that writes.
import assert from "node:assert/strict";
import { data } from "./template.mjs";

/** Each is a command, its input and, where a command has several calls, a word that tells them apart. Slow ones are first. */
const listCalls = ({ ids, proposal }) => [
  ["build", { counting: "fractional" }],
  ["seed", { from_file: ["example/works.jsonl"] }, "files"],
  ["seed", { equation: "the OR a OR of" }, "search"],
  ["seed", { resolve: true }, "resolve"],
  ["chain", {}],
  ["init", { target: "inner", example: true }],
  ["snapshot create", { name: "late" }],
  ["snapshot restore", { snapshot: "early" }],
  ["export", { format: "csv" }, "networks"],
  ["export", { format: "jsonl" }, "records"],
  ["curate accept", { ids: ids.slice(60, 80) }],
  ["curate reject", { ids: ids.slice(60, 80), propose: true }],
  ["curate reset", { ids: ids.slice(0, 10) }],
  ["curate maybe", { ids: ids.slice(0, 10) }],
  ["curate protocol", { file: "protocol.yaml" }],
  ["curate stop", { recall: 0.01, by: "ana" }],
  ["curate dump", {}],
  ["curate apply", { csv: "sheet.csv" }],
  ["curate filter", { year_gte: 2015 }],
  ["curate approve", { proposal: [proposal], by: "ana" }],
  ["curate deny", { proposal: [proposal], by: "ana" }],
  ["curate merge", { ids: ids.slice(80, 82) }],
  ["curate split", { ids: [ids.at(-1)] }],
  ["curate link", { ids: ids.slice(0, 3) }],
  ["curate unlink", { ids: [ids[4]] }],
  ["curate tag", { ids: ids.slice(0, 20), add: ["pilot"] }],
  ["curate set", { ids: ids.slice(0, 20), field: ["year=1999"] }],
  ["skill add", { project: true }],
];

/** A command that writes outside the workspace is known by its `--preview`. */
const isWriting = ({ effects, flags }) => effects.workspace === "write" || flags.some(({ key }) => key === "preview");

function toArguments({ name, flags }, input) {
  const words = Object.entries(input).flatMap(([key, value]) => {
    const flag = flags.find((candidate) => candidate.key === key);
    assert(flag, `b2g ${name} has no input ${key}`);
    return [flag.positional ? [] : flag.name, value === true ? [] : value].flat().map(String);
  });
  return [...name.split(" "), ...words];
}

/** The calls, each also as `args` for the binary. Throws if `b2g schema` lists a writing command that has no call. */
export async function listWritingCalls(template) {
  const commands = new Map((await data(template.folder, "schema")).commands.map((entry) => [entry.name, entry]));
  const calls = listCalls(template).map(([command, input, variant]) => ({
    command,
    input,
    label: variant ? `${command} (${variant})` : command,
    args: toArguments(commands.get(command), input),
  }));
  const missing = [...commands.values()].filter(
    (entry) => isWriting(entry) && !calls.some(({ command }) => command === entry.name),
  );
  assert(
    missing.length === 0,
    `Add a call to scripts/stress/calls.mjs for ${missing.map(({ name }) => name).join(", ")}.`,
  );
  return calls;
}
