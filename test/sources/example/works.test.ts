import { distance } from "fastest-levenshtein";
import { describe, expect, it } from "vitest";
import { exampleWorks } from "../../../src/sources/example/works.js";

const works = exampleWorks();
const byId = new Map(works.map((work) => [work.id, work]));

describe("the example", () => {
  it("is the same every time", () => {
    expect(exampleWorks()).toEqual(works);
  });

  it("uses only identifiers that no real work has", () => {
    expect(byId.size).toBe(works.length);
    expect(new Set(works.map((work) => work.doi)).size).toBe(works.length);
    for (const work of works) {
      expect(work.id).toMatch(/\/W999\d{9}$/);
      expect(work.doi).toMatch(/^https:\/\/doi\.org\/10\.5555\//);
    }
  });

  it("cites only earlier works, and counts those citations", () => {
    const references = works.flatMap((work) => work.referenced_works);
    for (const work of works) {
      for (const id of work.referenced_works) expect(byId.get(id).publication_year).toBeLessThan(work.publication_year);
      expect(work.cited_by_count).toBe(references.filter((id) => id === work.id).length);
    }
  });

  it("cites mostly within a theme", () => {
    const theme = (work) => work.keywords[0].display_name;
    const within = works.flatMap((work) => work.referenced_works.map((id) => theme(byId.get(id)) === theme(work)));
    const share = within.filter(Boolean).length / within.length;
    expect(share).toBeGreaterThan(0.8);
    expect(share).toBeLessThan(1);
  });

  it("has no two titles that look like duplicates", () => {
    const titles = works.map((work) => work.title.toLowerCase());
    const alike = titles.flatMap((one, at) =>
      titles.slice(0, at).filter((other) => distance(one, other) < 0.15 * Math.max(one.length, other.length)),
    );
    expect(alike).toEqual([]);
  });

  it("has one retracted work", () => {
    expect(works.filter((work) => work.is_retracted)).toHaveLength(1);
  });
});
