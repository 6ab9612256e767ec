import * as z from "zod";
import { dataError, usageError } from "../../domain/common/errors.js";
import { suggestChoice } from "../../domain/common/suggestion.js";
import { formatList } from "../../domain/common/text.js";
import { CORRECTED_FIELDS, type CorrectedField } from "../../domain/records/corrections.js";
import type { PaperRef } from "../../domain/records/paper.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import { parseCorrection } from "../../domain/studies/corrections.js";
import { parseFieldValue } from "../../domain/studies/fields.js";
import { findNamedPapers } from "../papers/named-papers.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames, texts } from "../pipeline/flags.js";
import type { LibraryReader } from "../ports.js";

const input = z.object({
  ids: paperNames("The papers"),
  field: texts(
    "NAME=VALUE",
    `A field of the protocol, or one of ${CORRECTED_FIELDS.join(", ")}. NAME= removes the value`,
  ),
  by: actor().optional(),
});

const output = z.object({
  count: z.int().describe("How many papers were named"),
  changed_count: z.int().describe("How many of them changed"),
  changes: z.array(
    z.object({
      id: z.string(),
      field: z.string(),
      kind: z.enum(["extracted", "correction"]),
      from: z.string().nullable().describe("The value that had been set before, if any"),
      to: z.string().nullable(),
    }),
  ),
});

const HELP = { fix: ["curate", "set", "--help"] };

type Assignment = { field: string; value: string | null };

const isCorrected = (field: string): field is CorrectedField => CORRECTED_FIELDS.some((name) => name === field);

function splitAssignment(text: string): [name: string, value: string] {
  const at = text.indexOf("=");
  if (at > 0) return [text.slice(0, at).trim(), text.slice(at + 1)];
  throw usageError(
    `--field takes NAME=VALUE, not ${JSON.stringify(text)}. Put quotes around a value with spaces.`,
    HELP,
  );
}

/**
 * `stored` are the fields in which the papers have values. One that the protocol no longer has can still be emptied.
 */
function parseAssignment(text: string, types: Protocol["fields"], stored: readonly string[]): Assignment {
  const [name, typed] = splitAssignment(text);
  const known = [...Object.keys(types), ...CORRECTED_FIELDS];
  const field = known.find((one) => one.toLowerCase() === name.toLowerCase());
  if (field === undefined && stored.includes(name) && typed.trim() === "") return { field: name, value: null };
  if (field === undefined) {
    const advice = `${suggestChoice(name, known, "fields")} To extract another, list it under fields in the protocol.`;
    throw dataError(`There is no field named ${name}. ${advice}`, { fix: ["read", "protocol"] });
  }
  const { value, problem } = isCorrected(field)
    ? parseCorrection(field, typed)
    : parseFieldValue(field, types[field], typed);
  if (problem !== undefined)
    throw dataError(`--field ${problem}`, isCorrected(field) ? HELP : { fix: ["read", "protocol"] });
  return { field, value };
}

async function checkDoi(doi: string, papers: PaperRef[], library: LibraryReader, context: Context): Promise<void> {
  if (papers.length > 1) throw usageError("A DOI belongs to one paper. Give one in --ids.", HELP);
  const [named] = await library.papers.locate([doi]);
  const others = (await library.papers.list(["doi"], { keys: named.map(({ key }) => key) }))
    .filter((other) => other.key !== papers[0].key && other.doi === doi)
    .map(({ id }) => id);
  if (others.length === 0) return;
  const merge = context.commandLine("curate", "merge", "--ids", papers[0].id, ...others);
  context.warn(
    `${formatList(others)} also has the DOI ${doi}. A correction merges nothing; if they are one work, run ${merge}`,
  );
}

/** Without `commit`, it is a preview. */
function setFields(flags: z.output<typeof input>, context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const papers = await findNamedPapers(library, flags.ids);
    const getAnnotations = await library.studies.annotations(papers.map(({ key }) => key));
    const types = (await library.screening.protocol())?.protocol.fields ?? {};
    const stored = papers.flatMap(({ key }) => Object.keys(getAnnotations(key).extracted));
    const assignments = flags.field.map((text) => parseAssignment(text, types, stored));
    const doi = assignments.find(({ field }) => field === "doi")?.value;
    if (doi) await checkDoi(doi, papers, library, context);

    const changes = papers.flatMap(({ key, id }) => {
      const { extracted, corrections } = getAnnotations(key);
      const current = new Map(Object.entries({ ...extracted, ...corrections }));
      return assignments
        .map(({ field, value }) => ({ paper: key, id, field, value, from: current.get(field) ?? null }))
        .filter(({ value, from }) => value !== from);
    });
    await commit?.library.studies.setFields(
      changes.filter(({ field }) => !isCorrected(field)),
      commit.runInfo.run,
    );
    await commit?.library.studies.correct(
      changes.filter(({ field }) => isCorrected(field)),
      commit.runInfo,
    );
    return {
      count: papers.length,
      changed_count: new Set(changes.map(({ paper }) => paper)).size,
      changes: changes.map(({ id, field, from, value }) => {
        return {
          id,
          field,
          kind: isCorrected(field) ? ("correction" as const) : ("extracted" as const),
          from,
          to: value,
        };
      }),
    };
  });
}

export default defineChange({
  name: "curate set",
  summary: "Enter extracted data, or correct a paper's metadata",
  details:
    "A field of the protocol is checked against its type. A correction outranks every source and survives imports. " +
    "It changes no id or decision, and merges no papers. Removing it brings back the sources' value.",
  examples: [
    "b2g curate set --ids 10.5555/fen.7 --field design=trial sites=12",
    'b2g curate set --ids W2741809807 --field year=2019 "venue=Mires and Peat"',
    "b2g curate set --ids W2741809807 --field year=",
  ],
  input,
  output,
  effects: WRITES,

  check({ field }) {
    const names = field.map((text) => splitAssignment(text)[0].toLowerCase());
    const repeated = names.find((name, at) => names.indexOf(name) !== at);
    if (repeated) throw usageError(`--field sets ${repeated} twice. Give it once.`, HELP);
  },

  preview: setFields,
  execute: setFields,
});
