import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { draw } from "../../src/exports/map/drawing.js";
import { svgOf } from "../../src/exports/map/svg.js";
import { AWKWARD_TEXTS, networkOf, plantedNetwork } from "./networks.js";

/** Every element of a well-formed figure, with its text and the id of its group. */
function elementsOf(network) {
  const parser = new SaxesParser();
  const [elements, open] = [[], []];
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name, ...attributes, group: open.findLast((parent) => parent.id)?.id, text: "" };
    elements.push(element);
    open.push(element);
  });
  parser.on("text", (text) => {
    if (open.length > 0) open.at(-1).text += text;
  });
  parser.on("closetag", () => open.pop());
  parser.write(svgOf(draw(network))).close();
  return elements;
}

const textsIn = (elements, group, name = "text") =>
  elements.filter((element) => element.group === group && element.name === name).map(({ text }) => text);

describe("the figure", () => {
  it("has a dot for each node, a name on each cluster and a legend", () => {
    const elements = elementsOf(plantedNetwork([30, 20, 10]));
    expect(textsIn(elements, "nodes", "circle")).toHaveLength(60);
    expect(textsIn(elements, "cluster-names").join()).toMatch(/^1\s·\sTheme 1,2\s·\sTheme 2,3\s·\sTheme 3$/);
    expect(textsIn(elements, "legend")).toEqual(["1 · Theme 1 (30)", "2 · Theme 2 (20)", "3 · Theme 3 (10)"]);
  });

  it("says how much of a large network it shows", () => {
    const network = { ...plantedNetwork([400, 400, 400]), pruned: { nodes_total: 5000, edges_total: 90_000 } };
    const elements = elementsOf(network);
    const [, nodes, links] = /^Showing ([\d,]+) of 5,000 keywords and ([\d,]+) of 90,000 links/.exec(
      textsIn(elements, "heading")[1],
    );
    expect(textsIn(elements, "nodes", "circle")).toHaveLength(Number(nodes.replace(",", "")));
    expect(textsIn(elements, "links", "path")).toHaveLength(Number(links.replace(",", "")));
  });

  it("draws the smallest network, without clusters", () => {
    const elements = elementsOf(networkOf(2, [[0, 1]]));
    expect(textsIn(elements, "labels")).toEqual(["Node 0", "Node 1"]);
    expect(JSON.stringify(elements)).not.toMatch(/NaN|Infinity/);
  });

  it("names a work by its first author and year, and never by a bare id", () => {
    const nodes = [
      { authors: ["Petra van Orlu", "M. Dask"], year: 2014 },
      { id: "W1", label: "W1" },
    ];
    expect(textsIn(elementsOf(networkOf(2, [[0, 1]], (node) => nodes[node], "cocitation")), "labels")).toEqual([
      "van Orlu 2014",
    ]);
  });

  it("keeps awkward text as text, less what XML forbids", () => {
    const labels = [...AWKWARD_TEXTS, "Peat\x03 in \x0Bbogs"];
    const network = plantedNetwork([labels.length], { describe: (node) => ({ label: labels[node] }) });
    network.clusters[0].label = labels[1];
    const elements = elementsOf(network);
    expect(textsIn(elements, "nodes", "title").sort()).toEqual([...AWKWARD_TEXTS, "Peat in bogs"].sort());
    expect(new Set(elements.map(({ name }) => name))).toEqual(
      new Set(["svg", "title", "rect", "g", "text", "path", "circle"]),
    );
  });
});
