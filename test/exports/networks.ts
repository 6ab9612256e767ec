import { seededRandom } from "../../src/domain/common/random.js";

/** A network from `[source, target, weight]` links. `describe` adds to each node, by its number. */
export function networkOf(size, links, describe = (_node) => ({}), kind = "keyword_cooccurrence") {
  const nodes = Array.from({ length: size }, (_, node) => ({
    id: `n${String(node).padStart(6, "0")}`,
    label: `Node ${node}`,
    occurrences: 1,
    strength: 0,
    degree_centrality: 0,
    ...describe(node),
  }));
  const unique = new Map(
    links.map(([a, b, weight = 1]) => [[a, b].sort().join(), [Math.min(a, b), Math.max(a, b), weight]]),
  );
  const sorted = [...unique.values()].filter(([a, b]) => a !== b).sort((x, y) => x[0] - y[0] || x[1] - y[1]);
  for (const [a, b, weight] of sorted) for (const end of [a, b]) nodes[end].strength += weight;
  const numbers = [...new Set(nodes.flatMap((node) => node.community ?? []))].sort((a, b) => a - b);
  return {
    name: kind,
    kind,
    directed: false,
    nodes,
    edges: {
      source: Int32Array.from(sorted, (link) => link[0]),
      target: Int32Array.from(sorted, (link) => link[1]),
      weight: Float64Array.from(sorted, (link) => link[2]),
    },
    clusters: numbers.map((cluster) => ({
      cluster,
      label: `Theme ${cluster}`,
      size: nodes.filter((node) => node.community === cluster).length,
      terms: [],
      year_min: null,
      year_max: null,
    })),
    modularity: null,
    pruned: null,
  };
}

/** Clusters of the given sizes, each connected. The first `joined` of them are also linked in a chain. */
export function plantedNetwork(sizes, { joined = sizes.length, seed = 1, describe = (_node) => ({}) } = {}) {
  const random = seededRandom(seed);
  const communities = sizes.flatMap((size, at) => Array(size).fill(at + 1));
  const links = [];
  let first = 0;
  for (const [at, size] of sizes.entries()) {
    for (let member = 1; member < size; member++) {
      for (let turn = 0; turn < 3; turn++)
        links.push([first + member, first + Math.floor(random() * member), 1 + turn]);
    }
    if (at > 0 && at < joined) links.push([first - 1, first]);
    first += size;
  }
  return networkOf(first, links, (node) => ({
    community: communities[node],
    occurrences: Math.ceil(1 / (random() + 0.01)),
    ...describe(node),
  }));
}

/** Strings that a file format or a program could mistake for markup or a command. */
export const AWKWARD_TEXTS = [
  '</script><script>document.title="taken"</script> <!-- fens',
  '<img src=x onerror="document.title=1"> in bogs',
  "=cmd()|' /C calc'!A0",
  'Peat & "pH" <5 in bogs ]]>',
  "An open { brace, a closed } pair {of them} and a } stray",
  "C:\\moss\\new \\textbf{x} \\ ends in \\",
  "100% of $5 #1 a_b ~c ^d -- e --- ``f'' @article{g,",
  "Moss 🌿 and family 👩‍👩‍👧",
  "طحالب المستنقعات (2020) ואזוב",
  "ER - DNA of Šumava's β-glucan",
];
