import { describe, expect, it } from "vitest";
import { writeVosviewer } from "../../../src/exports/networks/vosviewer.js";
import { AWKWARD_TEXTS, networkOf, plantedNetwork } from "../networks.js";

const exported = (network) => JSON.parse([...writeVosviewer(network)].join("")).network;

describe("VOSviewer JSON", () => {
  it("has integer ids from 1, raw link counts and named clusters", () => {
    const links = [
      [0, 1, 3],
      [1, 2, 0.5],
    ];
    const network = exported(networkOf(3, links, (node) => ({ community: node < 2 ? 1 : 2, occurrences: node + 4 })));
    expect(network.items).toMatchObject([
      { id: 1, label: "Node 0", cluster: 1, weights: { Papers: 4 } },
      { id: 2, label: "Node 1", cluster: 1, weights: { Papers: 5 } },
      { id: 3, label: "Node 2", cluster: 2, weights: { Papers: 6 } },
    ]);
    expect(network.links).toEqual([
      { source_id: 1, target_id: 2, strength: 3 },
      { source_id: 2, target_id: 3, strength: 0.5 },
    ]);
    expect(network.clusters).toEqual([
      { cluster: 1, label: "Theme 1" },
      { cluster: 2, label: "Theme 2" },
    ]);
  });

  it("holds every node, each at its own position, in at most 1,000 clusters", () => {
    const { items, clusters } = exported(plantedNetwork(Array(1100).fill(2), { joined: 0 }));
    expect(new Set(items.map(({ x, y }) => `${x} ${y}`)).size).toBe(2200);
    expect(Math.max(...items.map((item) => item.cluster))).toBe(1000);
    expect(clusters.at(-1)).toEqual({ cluster: 1000, label: "Smaller clusters" });
  });

  it("distinguishes works with the same author and year, and flags a retracted work", () => {
    const work = (node) => ({ authors: ["Petra Orlu"], year: 2014, is_retracted: node === 1 || undefined });
    const labels = exported(plantedNetwork([28], { describe: work })).items.map(({ label }) => label);
    expect([labels[0], labels[1], labels[27]]).toEqual(["Orlu 2014a", "Orlu 2014b (retracted)", "Orlu 2014ab"]);
  });

  it("escapes the description, which is HTML, and links only to https", () => {
    const nodes = [{ title: AWKWARD_TEXTS[1] }, { url: "javascript:alert(1)" }, { doi: '10.5555/a"<b' }];
    const { items } = exported(
      networkOf(
        3,
        [
          [0, 1],
          [1, 2],
        ],
        (node) => nodes[node],
      ),
    );
    expect(items[0].description).toBe("&lt;img src=x onerror=&quot;document.title=1&quot;&gt; in bogs");
    expect(items.map((item) => item.url)).toEqual([undefined, undefined, "https://doi.org/10.5555/a%22%3Cb"]);
  });
});
