import { describe, expect, it } from "vitest";
import { combineReferenceLists } from "../../../src/domain/references/cited-once.js";

const idOnly = (id) => ({ id, known: false, description: {} });
const fromText = (id, author, year) => ({ id, known: false, description: { author, year } });
const known = (id, author, year) => ({ ...fromText(id, author, year), known: true });
const ids = (openAlex, ...texts) =>
  combineReferenceLists(openAlex, texts)
    .map(({ id }) => id)
    .sort();

describe("citedOnce", () => {
  it("counts a work that one list repeats once", () => {
    expect(ids([], [fromText("a", "Orlu", 2014), fromText("a", "Orlu", 2014)])).toEqual(["a"]);
  });

  it("adds only known works to an OpenAlex list that has only ids", () => {
    expect(ids([idOnly("W1"), idOnly("W2")], [fromText("a", "Orlu", 2014), known("p", "Dask", 2009)])).toEqual([
      "W1",
      "W2",
      "p",
    ]);
  });

  it("prefers the text to an OpenAlex list under half as long", () => {
    const text = ["a", "b", "c", "d", "e"].map((id) => fromText(id, "Orlu", 2014));
    expect(ids([idOnly("W1"), known("W2", "Dask", 2009)], text)).toEqual(["W2", "a", "b", "c", "d", "e"]);
  });

  it("gives no more works than the longer of two lists that overlap, and keeps the known ones", () => {
    const both = ["a", "b", "c", "d"].map((id, at) => fromText(id, `Orlu${id}`, 2000 + at));
    const wos = [
      ...both,
      fromText("w1", "Bile Hassan", 2020),
      fromText("w2", "Ost", 2011),
      fromText("w3", "Sool", 1990),
    ];
    const scopus = [...both, known("p", "Hassan", 2020), fromText("s", "Velmar", 2012)];
    expect(ids([], wos, scopus)).toEqual(["a", "b", "c", "d", "p", "w2", "w3"]);
    expect(ids([], scopus, wos)).toEqual(["a", "b", "c", "d", "p", "w2", "w3"]);
  });

  it("adds from a second list the works that the first cannot have, whichever comes first", () => {
    const wos = [
      fromText("a", "Orlu", 2014),
      fromText("b", undefined, 2011),
      fromText("c", "Dask", 2009),
      fromText("d", "Ost", 2001),
    ];
    const scopus = [fromText("a2", "Orlu", 2014), fromText("b2", "Velmar", 2011), fromText("e", "Quenby", 1998)];
    expect(ids([], wos, scopus)).toEqual(["a", "b", "c", "d", "e"]);
    expect(ids([], scopus, wos)).toEqual(["a", "b", "c", "d", "e"]);
  });
});
