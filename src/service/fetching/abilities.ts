// The `--index` flag, and the refusal of what an index cannot do.
import { distinct } from "../../domain/common/collections.js";
import { type B2gError, usageError } from "../../domain/common/errors.js";
import { type Ability, can, INDEX_NAMES, INDEXES, type IndexName } from "../../domain/records/indexes.js";

const TASKS: Record<Ability, string> = {
  search: "run a search",
  openalex: "look up an OpenAlex id",
  doi: "look up a DOI",
  pmid: "look up a PMID",
  title: "look up a title",
  backward: "follow references",
  forward: "find citers",
};

export const listIndexes = ({ index }: { index?: readonly IndexName[] }): IndexName[] =>
  distinct(index ?? ["openalex"]);

export const formatIndexes = (indexes: readonly IndexName[], conjunction = "and"): string =>
  indexes.map((index) => INDEXES[index].label).join(` ${conjunction} `);

export function cannotError(
  indexes: readonly IndexName[],
  ability: Ability,
  fix: string[],
  alternative = "",
): B2gError {
  const able = INDEX_NAMES.filter((index) => can(index, ability)).map((index) => `--index ${index}`);
  return usageError(`${formatIndexes(indexes)} cannot ${TASKS[ability]}. Use ${able.join(" or ")}${alternative}.`, {
    fix,
  });
}

/** Of several indexes, one that can is enough. */
export function requireAbility(
  indexes: readonly IndexName[],
  ability: Ability,
  command: string,
  alternative?: string,
): void {
  if (!indexes.some((index) => can(index, ability)))
    throw cannotError(indexes, ability, [command, "--help"], alternative);
}

export function checkSource(input: { index?: readonly IndexName[]; source?: string }, command: string): void {
  if (input.source === undefined || listIndexes(input).includes("openalex")) return;
  throw usageError("--source stands in for OpenAlex only. Drop it, or add openalex to --index.", {
    fix: [command, "--help"],
  });
}
