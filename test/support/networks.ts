import { Clustering, LeidenAlgorithm, Network } from "networkanalysis-ts";
import { SaxesParser } from "saxes";

/**
 * Reads GraphML with a strict XML parser. Returns `{directed, types, nodes: Map(id → attributes), edges: [source,
 * target, weight][]}`.
 */
export function parseGraphml(text) {
  const graph = { directed: false, types: {}, nodes: new Map(), edges: [] };
  const names = new Map();
  let owner = {};
  let key = null;
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "key") {
      names.set(attributes.id, attributes["attr.name"]);
      graph.types[attributes["attr.name"]] = attributes["attr.type"];
    }
    if (name === "graph") graph.directed = attributes.edgedefault === "directed";
    if (name === "node" || name === "edge") owner = { ...attributes };
    if (name === "data") key = names.get(attributes.key);
  });
  parser.on("text", (value) => {
    if (key !== null) owner[key] = graph.types[key] === "string" ? value : JSON.parse(value);
  });
  parser.on("closetag", ({ name }) => {
    key = null;
    if (name === "node") graph.nodes.set(owner.id, owner);
    if (name === "edge") graph.edges.push([owner.source, owner.target, owner.weight]);
  });
  parser.write(text).close();
  return graph;
}

/** Converts the product's three edge arrays to `[source, target, weight]` triples. */
export const toTriples = ({ source, target, weight }) =>
  Array.from(source, (from, at) => [from, target[at], weight[at]]);

/** Converts `[source, target, weight = 1]` triples to the product's three edge arrays. */
export const toEdges = (triples) => ({
  source: Int32Array.from(triples, ([source]) => source),
  target: Int32Array.from(triples, ([, target]) => target),
  weight: Float64Array.from(triples, ([, , weight = 1]) => weight),
});

/** Converts an array of arrays to compressed sparse rows. */
export function toSparseRows(arrays) {
  const start = [0];
  for (const { length } of arrays) start.push(start.at(-1) + length);
  return { start: Int32Array.from(start), items: Int32Array.from(arrays.flat()) };
}

/** Counts links naively, by visiting every pair in every group. Returns `{"a b": weight}` with a < b. */
export function naivePairs(groups, counting = "full") {
  const pairs = {};
  for (const group of groups) {
    const members = [...new Set(group)];
    for (const a of members) {
      for (const b of members) {
        if (a < b)
          pairs[`${a} ${b}`] = (pairs[`${a} ${b}`] ?? 0) + (counting === "full" ? 1 : 1 / (members.length - 1));
      }
    }
  }
  return pairs;
}

/**
 * Uses networkanalysis-ts to compute the modularity of `clusters` and the best modularity that its own Leiden finds.
 */
export function compareModularity(triples, clusters, resolution = 1) {
  const network = new Network({
    nNodes: clusters.length,
    setNodeWeightsToTotalEdgeWeights: true,
    edges: [triples.map(([source]) => source), triples.map(([, target]) => target)],
    edgeWeights: triples.map(([, , weight = 1]) => weight),
    sortedEdges: false,
  });
  const leiden = new LeidenAlgorithm();
  leiden.setResolution(resolution / (2 * network.getTotalEdgeWeight()));
  leiden.setNIterations(10);
  leiden.random.setSeed(1);
  return {
    ours: leiden.calcQuality(network, new Clustering({ clusters: [...clusters] })),
    theirs: leiden.calcQuality(network, leiden.findClustering(network)),
  };
}

/** Whether every cluster is connected by its own internal links. */
export function areConnected(triples, clusters) {
  const roots = [...clusters.keys()];
  function findRoot(node) {
    if (roots[node] !== node) roots[node] = findRoot(roots[node]);
    return roots[node];
  }
  for (const [a, b] of triples) if (clusters[a] === clusters[b]) roots[findRoot(a)] = findRoot(b);
  return new Set(roots.map((_, node) => findRoot(node))).size === new Set(clusters).size;
}
