import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { groupRecords } from "../../../src/domain/duplicates/group.js";
import { groupKeepingPapers } from "../../../src/domain/duplicates/keep-papers.js";
import { mergeRecords } from "../../../src/domain/duplicates/merge.js";
import { computePaperIds } from "../../../src/domain/duplicates/paper-id.js";
import { article, group, item, record, TITLE } from "./records.js";

const vague = { venue: undefined, volume: undefined, pages: undefined };

describe("a record that fits two different works", () => {
  const rivals = [article({ doi: "10.5555/a" }), article({ doi: "10.5555/b", venue: "Peat Letters", pages: "7-19" })];

  test("joins neither, and is suspected with both", () => {
    const { groups, suspected } = group([...rivals, article(vague)]);
    expect(groups).toEqual([[0], [1], [2]]);
    expect(suspected.filter(({ reason }) => /also fits/.test(reason))).toHaveLength(2);
  });

  test("still joins its own copies", () => {
    expect(group([...rivals, article(vague), article({ ...vague, keywords: ["fen"] })]).groups).toEqual([
      [0],
      [1],
      [2, 3],
    ]);
  });

  test("joins the one that it fits on better grounds", () => {
    expect(group([...rivals, article({ ...vague, doi: "10.5555/b" })]).groups).toEqual([[0], [1, 2]]);
  });

  test("does not bridge two DOIs through a chain of matches", () => {
    const chain = [
      article({ doi: "10.5555/a", pmid: "1" }),
      article({ pmid: "1", wos: "9" }),
      article({ wos: "9", scopus: "s" }),
    ];
    const { groups } = group([...chain, article({ scopus: "s", doi: "10.5555/b" })]);
    expect(groups.find((members) => members.includes(0))).not.toContain(3);
  });
});

describe("protected papers", () => {
  const copies = [article(), article({ venue: "J Fen Res" }), article({ keywords: ["fen"] })].map(item);

  test("that must stay apart are suspected, not merged, even through a third record", () => {
    const { groups, suspected, added } = groupKeepingPapers(copies, [], {
      papers: [[0], [1]],
      whyApart: () => "they conflict",
    });
    expect(groups.find((members) => members.includes(0))).not.toContain(1);
    expect(suspected.map(({ reason }) => reason)).toContain("they match, but they conflict");
    expect(groupRecords(copies, added)).toEqual({ groups, suspected });
  });

  test("may gain records", () => {
    const grouping = groupKeepingPapers(copies, [], { papers: [[1]], whyApart: () => "they conflict" });
    expect(grouping).toEqual({ groups: [[0, 1, 2]], suspected: [], added: [] });
  });
});

describe("an override", () => {
  const same = (a, b) => ({ same: true, a, b });
  const different = (a, b) => ({ same: false, a, b });
  const unlike = [
    record({ title: "Moss", doi: "10.5555/a" }),
    record({ title: "Reed", doi: "10.5555/b" }),
    record({ title: "Peat" }),
  ];

  test("merges against all evidence", () => {
    expect(group(unlike, { overrides: [same(0, 1)] }).groups).toEqual([[0, 1], [2]]);
  });

  test("splits even one OpenAlex id, and ends the suspicion", () => {
    const twins = [article({ openalex: "W1" }), article({ openalex: "W1", citedByCount: 3 })];
    expect(group(twins, { overrides: [different(0, 1)] })).toEqual({ groups: [[0], [1]], suspected: [] });
  });

  test("is overridden by a later word, also through a third record", () => {
    expect(group(unlike, { overrides: [different(0, 1), same(0, 1)] }).groups).toEqual([[0, 1], [2]]);
    expect(group(unlike, { overrides: [same(0, 1), same(1, 2), different(0, 2)] }).groups).toEqual([[0], [1, 2]]);
  });
});

test("among thousands of editorials and of abstracts under one DOI, the copies are found", () => {
  const word = (number) => [...String(number).padStart(4, "0")].map((digit) => "bcdfghklmn"[digit].repeat(2)).join("a");
  const records = Array.from({ length: 1000 }, (_, at) => [
    article({ title: "Editorial", by: [`${word(at)}, A.`], volume: String(1 + (at % 50)), pages: String(at + 1) }),
    article({ title: `${word(at)} in fens`, by: [`${word(at)}, A.`], doi: "10.5555/suppl", pages: `S${at + 1}` }),
  ]).flat();
  const copies = [100, 101, 1500, 1501].map((at) => ({ ...records[at], venue: "J Fen Res" }));
  const { groups } = group([...records, ...copies, record({ doi: "10.5555/suppl" })]);
  expect(groups.filter((members) => members.length > 1)).toEqual([
    [100, 2000],
    [101, 2001],
    [1500, 2002],
    [1501, 2003],
  ]);
});

describe("for any records", () => {
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const anyRecord = fc
    .record({
      title: maybe(
        TITLE,
        TITLE.toUpperCase(),
        `${TITLE}: a study`,
        `${TITLE} II`,
        "Editorial",
        "Cold fens",
        "Moss clocks",
      ),
      by: fc.constantFrom([], ["Orlu, P."], ["Petra Orlu", "Milo Dask"], ["Velmar T"]),
      year: maybe(2014, 2014, 2015),
      venue: maybe("Fen Review", "Fen Rev", "arXiv"),
      volume: maybe("1", "2"),
      pages: maybe("5-19", "5", "40-52"),
      doi: maybe(undefined, undefined, "10.5555/a", "10.5555/b"),
      pmid: maybe(undefined, undefined, undefined, "1"),
      openalex: maybe(undefined, undefined, undefined, "W1", "W2"),
    })
    .map(record);
  const anyItems = fc.uniqueArray(anyRecord.map(item), {
    maxLength: 70,
    size: "max",
    selector: ({ digest }) => digest,
  });
  const shuffledItems = anyItems.chain((items) =>
    fc.tuple(fc.constant(items), fc.shuffledSubarray(items, { minLength: items.length })),
  );
  const settings = { seed: 5, numRuns: 40 };

  /** The papers and suspicions, by content. */
  function outcome(items) {
    const { groups, suspected } = groupRecords(items, []);
    const merged = groups.map((members) => mergeRecords(members.map((at) => items[at].record)));
    const ids = computePaperIds(merged);
    return [
      ...groups.map((members, at) =>
        JSON.stringify([ids[at], members.map((one) => items[one].digest).sort(), merged[at]]),
      ),
      ...suspected.map(({ a, b, reason }) => `${items[a].digest} ${items[b].digest} ${reason}`),
    ].sort();
  }

  function components(items) {
    let found = [];
    for (const next of items) {
      const touches = (others) => others.some(({ keys }) => keys.some((key) => next.keys.includes(key)));
      found = [...found.filter((others) => !touches(others)), [next, ...found.filter(touches).flat()]];
    }
    return found;
  }

  test("the order does not matter", () => {
    fc.assert(
      fc.property(shuffledItems, ([items, shuffled]) => void expect(outcome(shuffled)).toEqual(outcome(items))),
      settings,
    );
  });

  test("records that share no key can be grouped apart, as successive imports do", () => {
    fc.assert(
      fc.property(anyItems, (items) => void expect(components(items).flatMap(outcome).sort()).toEqual(outcome(items))),
      settings,
    );
  });

  test("every paper has an id of its own, and two DOIs only through an OpenAlex id", () => {
    const holds = (items) => {
      const papers = groupRecords(items, []).groups.map((members) => members.map((at) => items[at].record));
      expect(new Set(computePaperIds(papers.map(mergeRecords))).size).toBe(papers.length);
      for (const records of papers.filter((members) => members.every(({ openalex }) => !openalex)))
        expect(new Set(records.flatMap(({ doi }) => doi ?? [])).size).toBeLessThan(2);
    };
    fc.assert(fc.property(anyItems, holds), settings);
  });
});
