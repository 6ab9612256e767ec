import { distinct, groupBy, sortByFrequency } from "../../domain/common/collections.js";
import { rowAt, transpose } from "../../domain/common/sparse-rows.js";
import { compareText } from "../../domain/common/text.js";
import { categoryAssortativity, degreeAssortativity } from "../../domain/networks/assortativity.js";
import type { NetworkSpec } from "../../domain/networks/build-options.js";
import { toUndirected } from "../../domain/networks/edges.js";
import type { Network } from "../../domain/networks/network.js";
import type { Corpus } from "./corpus.js";
import type { Incidence } from "./incidence.js";
import type { Assortativity } from "./ports.js";

type Attribute = NonNullable<NetworkSpec["assortativity"]>;
type Value = string | undefined;

/**
 * The attribute's value for each node. Cited works use their own metadata, and institutions their own country. Other
 * nodes use the most frequent value among their papers.
 */
function readNodeValues(
  attribute: Attribute,
  network: Network,
  incidenceNodes: Int32Array,
  incidence: Incidence,
  corpus: Corpus,
): Value[] {
  const { kind, nodes } = network;
  if (attribute === "community") return nodes.map(({ community }) => community?.toString());
  if (attribute === "country" && (kind === "institution_collab" || kind.startsWith("country_")))
    return nodes.map(({ country }) => country);
  const values = corpus.values.get(attribute) ?? [];
  if (kind === "cocitation") {
    const valueById = new Map(corpus.papers.map(({ id }, index) => [id, values[index]]));
    return nodes.map(({ id, year, venue }) => {
      const known: Partial<Record<Attribute, string>> = { year: year?.toString(), venue, source: venue };
      return valueById.get(id) ?? known[attribute];
    });
  }
  const papersByNode = transpose(incidence.nodesOfPapers, incidence.nodeCount);
  return Array.from(incidenceNodes, (node) =>
    sortByFrequency([...rowAt(papersByNode, node)].flatMap((paper) => values[incidence.papers[paper]] ?? [])).at(0),
  );
}

/** For each cluster, the share of its nodes that have each value. Nodes without a value are not counted. */
function computeComposition(
  { nodes, clusters }: Network,
  values: readonly Value[],
): Assortativity["community_composition"] {
  const members = groupBy(nodes.keys(), (node) => nodes[node].community);
  return Object.fromEntries(
    clusters.map(({ cluster }) => {
      const known = (members.get(cluster) ?? []).flatMap((node) => values[node] ?? []).sort(compareText);
      const shares = [...groupBy(known, (value) => value)].map(([value, { length }]) => [value, length / known.length]);
      return [cluster, Object.fromEntries(shares)];
    }),
  );
}

/**
 * Measures how much nodes with the same value of `attribute` link to each other. `incidenceNodes` holds the index in
 * `incidence` of each node of the network.
 */
export function computeAssortativity(
  attribute: Attribute,
  network: Network,
  incidenceNodes: Int32Array,
  incidence: Incidence,
  corpus: Corpus,
): Assortativity {
  const { nodes, edges, directed } = network;
  const links = directed ? toUndirected(edges, nodes.length) : edges;
  const values = readNodeValues(attribute, network, incidenceNodes, incidence, corpus);
  const numbers = new Map<Value, number>(
    distinct(values.flatMap((value) => value ?? [])).map((value, at) => [value, at]),
  );
  const categories = Int32Array.from(values, (value) => numbers.get(value) ?? -1);
  return {
    attribute,
    attribute_assortativity: categoryAssortativity(links, categories),
    degree_assortativity: degreeAssortativity(links, nodes.length),
    community_composition: computeComposition(network, values),
  };
}
