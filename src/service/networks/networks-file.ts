/** Validates a networks file, the YAML list of networks that `build --spec` takes. */

import * as z from "zod";
import { dataError } from "../../domain/common/errors.js";
import { suggestChoice } from "../../domain/common/suggestion.js";
import { shorten } from "../../domain/common/text.js";
import { type NetworkSpec, PAPER_ATTRIBUTES } from "../../domain/networks/build-options.js";
import { NETWORK_KINDS } from "../../domain/networks/network.js";

const term = z.union([z.string().trim().min(1), z.number().transform(String)]);

const entry = z.strictObject({
  kind: z.enum(NETWORK_KINDS),
  // The name becomes a folder name, so it must be valid on every platform.
  name: z.coerce
    .string()
    .regex(/^[\p{L}\p{N}](?:[\p{L}\p{N} _.-]{0,58}[\p{L}\p{N}])?$/u)
    .nullish(),
  min_weight: z.number().min(0).nullish(),
  scope: z.enum(["full", "seeds_only"]).nullish(),
  clustering: z.enum(["leiden", "louvain", "label_prop", "greedy_modularity"]).nullish(),
  resolution: z.number().positive().max(1e6).nullish(),
  assortativity_attribute: z.enum([...PAPER_ATTRIBUTES, "community"]).nullish(),
  keyword_filter: z.union([z.array(term), term.transform((one) => [one])]).nullish(),
  min_year: z.int().nullish(),
  max_year: z.int().nullish(),
  layout: z.enum(["forceatlas2", "spring", "kamada_kawai", "circular"]).nullish(),
});
type Entry = z.output<typeof entry>;

const EXPECTED: Partial<Record<keyof Entry, string>> = {
  name: "up to 60 letters and digits, with spaces, dots, - or _ between them",
  min_weight: "a number, 0 or more",
  resolution: "a number above 0",
  keyword_filter: "a list of terms",
  min_year: "a year",
  max_year: "a year",
};

/** Turns a validation issue into a message that names the key and the values that it accepts. */
function describeIssue(issue: z.core.$ZodIssue, given: unknown): string {
  if (issue.code === "unrecognized_keys") {
    return `there is no key ${issue.keys[0]}. ${suggestChoice(issue.keys[0], Object.keys(entry.shape), "keys")}`;
  }
  if (issue.path.length === 0) return "it must be a set of keys, such as `kind: cocitation`.";
  const key = issue.path[0] as keyof Entry;
  const value = (given as Record<string, unknown>)[key];
  const shown = typeof value === "object" && value !== null ? "that" : shorten(String(value), 80);
  const fault = value === undefined ? `${key} is missing` : `${key} cannot be ${shown}`;
  return issue.code === "invalid_value"
    ? `${fault}. ${suggestChoice(shown, issue.values.map(String))}`
    : `${fault}: it takes ${EXPECTED[key]}.`;
}

function parseEntries(document: unknown, path: string): Entry[] {
  const listed = z.object({ networks: z.array(z.unknown()).min(1) }).safeParse(document);
  if (!listed.success)
    throw dataError(`${path} must have a list under \`networks:\`, with entries such as \`- kind: cocitation\`.`);
  return listed.data.networks.map((given, at) => {
    const parsed = entry.safeParse(given);
    const location = `${path}, network ${at + 1}`;
    if (!parsed.success) throw dataError(`${location}: ${describeIssue(parsed.error.issues[0], given)}`);
    if ((parsed.data.min_year ?? -Infinity) > (parsed.data.max_year ?? Infinity)) {
      throw dataError(`${location}: min_year is after max_year. Swap them.`);
    }
    return parsed.data;
  });
}

/**
 * Gives each entry a unique name. An unnamed entry takes its kind, then `KIND-2` and so on. Names are compared without
 * case, because some file systems ignore it.
 */
function assignNames(entries: readonly Entry[], path: string): string[] {
  const taken = new Set<string>();
  const reserve = (name: string): boolean => taken.size < taken.add(name.toLowerCase()).size;
  for (const { name } of entries) {
    if (name && !reserve(name)) throw dataError(`${path} names two networks ${name}. Give each its own name.`);
  }
  return entries.map(({ name, kind }) => {
    if (name) return name;
    let free: string = kind;
    for (let number = 2; !reserve(free); number++) free = `${kind}-${number}`;
    return free;
  });
}

/** Converts a parsed networks file into the networks to build. `defaults` holds the values of the command's flags. */
export function parseNetworkSpecs(
  document: unknown,
  path: string,
  defaults: Pick<NetworkSpec, "scope" | "resolution">,
  warn: (message: string) => void,
): NetworkSpec[] {
  const entries = parseEntries(document, path);
  const names = assignNames(entries, path);
  return entries.map((asked, at) => {
    const { clustering, layout } = asked;
    if (clustering && clustering !== "leiden") warn(`clustering: ${clustering} runs Leiden, the only method here.`);
    if (layout && layout !== "forceatlas2") warn(`layout: ${layout} runs ForceAtlas2, the only layout here.`);
    return {
      name: names[at],
      kind: asked.kind,
      scope: asked.scope === "seeds_only" ? "seeds" : defaults.scope,
      minWeight: asked.min_weight ?? 0,
      resolution: clustering === null ? null : (asked.resolution ?? defaults.resolution),
      minYear: asked.min_year ?? undefined,
      maxYear: asked.max_year ?? undefined,
      keywordFilter: asked.keyword_filter?.length ? asked.keyword_filter : undefined,
      assortativity: asked.assortativity_attribute ?? undefined,
      layout: Boolean(layout),
    };
  });
}
