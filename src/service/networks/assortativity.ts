import { commonest, distinct, groupBy } from "../../domain/common/collections.js";
import { rowAt, transposed } from "../../domain/common/sparse-rows.js";
import { compareText } from "../../domain/common/text.js";
import { categoryAssortativity, degreeAssortativity } from "../../domain/networks/assortativity.js";
import type { NetworkSpec } from "../../domain/networks/build-options.js";
import { undirected } from "../../domain/networks/edges.js";
import type { Network } from "../../domain/networks/network.js";
import type { Corpus } from "./corpus.js";
import type { Incidence } from "./incidence.js";
import type { Assortativity } from "./ports.js";

type Attribute = NonNullable<NetworkSpec["assortativity"]>;
type Value = string | undefined;

/** A cited work speaks for itself, as does an institution of its country; other nodes take their papers' commonest value. */
function valuesOf(
  attribute: Attribute,
  network: Network,
  sources: Int32Array,
  incidence: Incidence,
  corpus: Corpus,
): Value[] {
  const { kind, nodes } = network;
  if (attribute === "community") return nodes.map(({ community }) => community?.toString());
  if (attribute === "country" && kind === "institution_collab") return nodes.map(({ country }) => country);
  const values = corpus.values.get(attribute) ?? [];
  if (kind === "cocitation") {
    const ofPaper = new Map(corpus.papers.map(({ id }, place) => [id, values[place]]));
    return nodes.map(({ id, year, venue }) => {
      const known: Partial<Record<Attribute, string>> = { year: year?.toString(), venue, source: venue };
      return ofPaper.get(id) ?? known[attribute];
    });
  }
  const papersOf = transposed(incidence.nodesOfPapers, incidence.nodeCount);
  return Array.from(sources, (node) =>
    commonest([...rowAt(papersOf, node)].flatMap((paper) => values[incidence.papers[paper]] ?? [])).at(0),
  );
}

function compositionOf({ nodes, clusters }: Network, values: readonly Value[]): Assortativity["community_composition"] {
  const members = groupBy(nodes.keys(), (node) => nodes[node].community);
  return Object.fromEntries(
    clusters.map(({ cluster }) => {
      const known = (members.get(cluster) ?? []).flatMap((node) => values[node] ?? []).sort(compareText);
      const shares = [...groupBy(known, (value) => value)].map(([value, { length }]) => [value, length / known.length]);
      return [cluster, Object.fromEntries(shares)];
    }),
  );
}

/** `sources` gives each of the network's nodes its number in `incidence`. */
export function computeAssortativity(
  attribute: Attribute,
  network: Network,
  sources: Int32Array,
  incidence: Incidence,
  corpus: Corpus,
): Assortativity {
  const { nodes, edges, directed } = network;
  const links = directed ? undirected(edges, nodes.length) : edges;
  const values = valuesOf(attribute, network, sources, incidence, corpus);
  const numbers = new Map<Value, number>(
    distinct(values.flatMap((value) => value ?? [])).map((value, at) => [value, at]),
  );
  const categories = Int32Array.from(values, (value) => numbers.get(value) ?? -1);
  return {
    attribute,
    attribute_assortativity: categoryAssortativity(links, categories),
    degree_assortativity: degreeAssortativity(links, nodes.length),
    community_composition: compositionOf(network, values),
  };
}
