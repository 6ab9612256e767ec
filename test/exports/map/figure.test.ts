import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { draw } from "../../../src/exports/map/drawing.js";
import { renderSvg } from "../../../src/exports/map/svg.js";
import { AWKWARD_TEXTS, networkOf, plantedNetwork } from "../networks.js";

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
  parser.write(renderSvg(draw(network))).close();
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

  it("gives fourteen clusters a colour each, in text of 7 pt or more at a width of 180 mm", () => {
    const elements = elementsOf(plantedNetwork(Array(14).fill(20)));
    const swatches = elements.filter(({ group, name }) => group === "legend" && name === "circle");
    expect(new Set(swatches.map(({ fill }) => fill)).size).toBe(14);
    const pointsPerUnit = (180 / 25.4) * (72 / elements[0].width);
    const sizes = elements.filter(({ name }) => name === "text").map((text) => text["font-size"] * pointsPerUnit);
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(7);
  });

  it("says how much of a large network it shows", () => {
    const network = { ...plantedNetwork([400, 400, 400]), pruned: { nodes_total: 5000, edges_total: 90_000 } };
    const elements = elementsOf(network);
    const [, nodes, links] = /^Showing ([\d,]+) of 5,000 linked keywords and ([\d,]+) of 90,000 links/.exec(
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

  it("adds letters to equal labels, and flags a retracted work", () => {
    const nodes = [
      { authors: ["ORLU P"], year: 2014 },
      { authors: ["Orlu, M."], year: 2014, title: "Fens", is_retracted: true },
    ];
    const elements = elementsOf(networkOf(2, [[0, 1]], (node) => nodes[node], "citation"));
    expect(textsIn(elements, "labels")).toEqual(["Orlu 2014b (retracted)", "Orlu 2014a"]);
    expect(textsIn(elements, "nodes", "title")).toContain("Fens (retracted)");
    expect(elements.filter(({ group, name, stroke }) => group === "nodes" && name === "circle" && stroke)).toHaveLength(
      1,
    );
    expect(textsIn(elements, "heading")[1]).toContain("Ringed in red: 1 retracted.");
  });

  it.each([
    ["author_collab", ["MCDASK, JA", "O'ORLU-MÜLLER P"], ["McDask, JA", "O'Orlu-Müller P"]],
    ["institution_collab", ["UNIV FENLAND", "CNRS"], ["Univ Fenland", "CNRS"]],
  ])("lowers the capitals in %s, but not abbreviations", (kind, labels, expected) => {
    const network = networkOf(2, [[0, 1]], (node) => ({ label: labels[node] }), kind);
    expect(textsIn(elementsOf(network), "labels")).toEqual(expected);
  });

  it("names a cluster by one long word, and no two by the same first term", () => {
    const network = plantedNetwork([10, 10, 10]);
    const labels = ["Palaeolimnogeochemistry", "Peat, moss", "Peat, fire"];
    for (const [at, label] of labels.entries()) network.clusters[at].label = label;
    expect(textsIn(elementsOf(network), "cluster-names").join()).toMatch(/Palaeolimno.*\sPeat, moss,3\s·\sFire$/);
  });

  it("escapes special characters, and drops those that XML forbids", () => {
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
