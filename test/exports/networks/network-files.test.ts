import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { decode, encode } from "../../../src/exports/networks/cache.js";
import { writeGraphml } from "../../../src/exports/networks/graphml.js";
import { writeEdgesCsv, writeNodesCsv } from "../../../src/exports/networks/network-csv.js";
import { parseGraphml, toEdges } from "../../support/networks.js";

const bytesOf = (chunks) => Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk)));

const networkOf = (nodes, triples) => ({
  name: "n",
  kind: "keyword_cooccurrence",
  directed: false,
  nodes: nodes.map((node) => ({ label: node.id, occurrences: 1, strength: 1, degree_centrality: 1, ...node })),
  edges: toEdges(triples),
  clusters: [],
  modularity: null,
  pruned: null,
});

const IDS = ['a"<&>', "=cmd()", "泥炭🌱ÿ\u07ff", "x,y", "é".repeat(300)];
const WEIGHTS = [1, 255, 256, 70_000, 0.5, 1e-7, 3];
const awkward = networkOf(
  IDS.map((id) => ({ id })),
  IDS.flatMap((_, a) => IDS.flatMap((__, b) => (a < b ? [[a, b, WEIGHTS[(a + 2 * b) % 7]]] : []))),
);
const named = ({ nodes, edges }) =>
  Array.from(edges.source, (a, at) => [nodes[a].id, nodes[edges.target[at]].id, edges.weight[at]]);

test("any id and weight survives GraphML", () => {
  const graph = parseGraphml(bytesOf(writeGraphml(awkward)).toString());
  expect([[...graph.nodes.keys()], graph.edges, graph.types.weight]).toEqual([IDS, named(awkward), "double"]);
});

test("a title with control characters and markup stays readable", () => {
  const network = networkOf(
    [{ id: "a", title: 'Peat\x03 & "pH" <5 in \x0Bbogs', authors: ["Orlu, P.", "Dask, M."], is_seed: true }],
    [],
  );
  expect(parseGraphml(bytesOf(writeGraphml(network)).toString()).nodes.get("a")).toMatchObject({
    title: 'Peat & "pH" <5 in bogs',
    authors: "Orlu, P.|Dask, M.",
    is_seed: true,
  });
});

test("the CSV files name nodes alike, and hold no formula", () => {
  const [nodes, edges] = [writeNodesCsv, writeEdgesCsv].map((write) =>
    parse(bytesOf(write(awkward)), { bom: true, columns: true }),
  );
  const safe = (id) => (id === "=cmd()" ? "'=cmd()" : id);
  expect(Object.keys(nodes[0])).toEqual(["id", "label", "degree_centrality", "occurrences", "strength"]);
  expect(nodes.map(({ id }) => id)).toEqual(IDS.map(safe));
  expect(edges.map(({ source, target, weight }) => [source, target, Number(weight)])).toEqual(
    named(awkward).map(([a, b, weight]) => [safe(a), safe(b), weight]),
  );
});

const long = networkOf(
  Array.from({ length: 4500 }, (_, at) => ({ id: `node ${at}` })),
  Array.from({ length: 9000 }, (_, at) => [at >> 2, 2250 + (at % 2250), 1 + (at % 9)]),
);

test("a file of many chunks is whole", () => {
  const graph = parseGraphml(bytesOf(writeGraphml(long)).toString());
  expect([graph.nodes.size, graph.edges, graph.types.weight]).toEqual([4500, named(long), "long"]);
});

test.each([awkward, long, networkOf([], [])])("the cache gives a network back as it was (%#)", (network) => {
  expect(decode(bytesOf(encode({ network }, "network")), "network")).toEqual(network);
});

test("a value longer than a chunk of GraphML is written whole, and so are the nodes after it", () => {
  const title = '"é'.repeat(150_000);
  const network = networkOf([{ id: "a" }, { id: "b", title }, { id: "c", title: "Reed beds" }], [[0, 2, 1]]);
  const { nodes } = parseGraphml(bytesOf(writeGraphml(network)).toString());
  expect([nodes.get("b").title === title, nodes.get("c").title]).toEqual([true, "Reed beds"]);
});
