import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { parseGraphml } from "../support/networks.js";
import { shared } from "../support/shared.js";

const { files } = JSON.parse(readFileSync(shared("corpora/analyses-expected.json"), "utf8"));
const toKey = (name) => name.toLowerCase().replace(",", "");

// Web of Science references are text, and the expected counts match them by a simpler rule than ours.
describe.each([
  ["openalex/works", "knee-stem-cells.jsonl.gz", 0],
  ["corpora/exports/wos-plaintext", "bit-patterned-media.txt", 0.06],
])("%s/%s", (folder, file, tolerance) => {
  const expected = files[file];
  const lists = {
    country_collab: expected.country_collaboration.links,
    source_coupling: expected.links_between_sources.coupling,
    source_citation: expected.links_between_sources.citation,
    country_coupling: expected.links_between_countries.coupling,
    country_citation: expected.links_between_countries.citation,
    source_cocitation: expected.source_cocitation.top,
    ...(tolerance > 0 && { author_cocitation: expected.author_cocitation.top }),
  };
  let review = null;

  beforeAll(async () => {
    review = await quickReview();
    await review.data("seed", { from_file: [shared(folder, file)] });
    await review.data("build", { kind: Object.keys(lists), min_occurrences: 2 });
  }, 300_000);

  test.each(Object.keys(lists))("the heaviest links of %s agree with an independent count", (kind) => {
    const { nodes, edges } = parseGraphml(review.read("networks", kind, "network.graphml"));
    const nameOf = (id) => toKey(kind.startsWith("country") ? id : nodes.get(id).label);
    const weights = new Map();
    for (const [source, target, weight] of edges) {
      weights.set(`${nameOf(source)}|${nameOf(target)}`, weight);
      if (!kind.endsWith("_citation")) weights.set(`${nameOf(target)}|${nameOf(source)}`, weight);
    }
    // The expected co-citations of Web of Science name sources by abbreviation, and we by the full title.
    const isByRank = kind === "source_cocitation" && tolerance > 0;
    const heaviest = edges.map(([, , weight]) => weight).sort((a, b) => b - a);
    for (const [rank, { a, b, weight }] of lists[kind].entries()) {
      const ours = isByRank ? heaviest[rank] : weights.get(`${toKey(a)}|${toKey(b)}`);
      const allowed = kind === "country_collab" ? 0 : Math.ceil(tolerance * weight);
      expect.soft(Math.abs(ours - weight), `${a}, ${b}: ${ours} for ${weight}`).toBeLessThanOrEqual(allowed);
    }
  });
});
