import { describe, expect, test } from "vitest";
import { faults, startOpenAlex } from "../../support/openalex-server.js";
import { range, work } from "../../support/works.js";
import { KEYLESS, listIds, open } from "./open.js";

const dois = (...values) => values.map((value) => ({ kind: "doi", value }));
const ids = (numbers) => numbers.map((n) => ({ kind: "openalex", value: `W${n}` }));
const answers = ({ found }) => Object.fromEntries([...found].map(([name, { openalex }]) => [name, openalex]));

describe("looking up", () => {
  test("DOIs with special characters arrive intact, singly if a filter cannot hold them", async () => {
    const awkward = [
      "10.5555/fen3&4_1",
      "10.5555/(sici)1(199901)2:1<5::aid-x>3.0.co;2-#",
      "10.5555/a+b?c",
      "10.5555/a,b",
      "10.5555/a|b",
    ];
    const server = await startOpenAlex({
      works: awkward.map((doi, at) => work(at + 1, { doi: `https://doi.org/${doi}` })),
    });
    expect(answers(await open(server).lookUp(dois(...awkward)))).toEqual(
      Object.fromEntries(awkward.map((doi, at) => [doi, `W${at + 1}`])),
    );
    expect(server.usage.urls.map((url) => decodeURIComponent(url.pathname)).sort()).toEqual([
      "/works",
      "/works/doi:10.5555/a,b",
      "/works/doi:10.5555/a|b",
    ]);
  });

  test("a DOI with a space is not mistaken for its first half", async () => {
    const server = await startOpenAlex({ works: [work(1, { doi: "https://doi.org/10.5555/a" })] });
    expect((await open(server).lookUp(dois("10.5555/a b"))).notFound).toEqual(["10.5555/a b"]);
  });

  test("works are matched by DOI, the more cited of two wins, and the missing are listed", async () => {
    const works = [
      work(1, { doi: "https://doi.org/10.5555/a", is_xpac: true }),
      work(2, { doi: "https://doi.org/10.5555/c", cited_by_count: 1 }),
      work(3, { doi: "https://doi.org/10.5555/c", cited_by_count: 9, is_retracted: true }),
    ];
    const lookup = await open(await startOpenAlex({ works })).lookUp(dois("10.5555/a", "10.5555/b", "10.5555/c"));
    expect([answers(lookup), lookup.notFound]).toEqual([{ "10.5555/a": "W1", "10.5555/c": "W3" }, ["10.5555/b"]]);
  });

  test("long DOIs make smaller batches", async () => {
    const long = range(1, 100).map((n) => `10.5555/${"é".repeat(20)}${n}`);
    const server = await startOpenAlex({
      works: long.map((doi, at) => work(at + 1, { doi: `https://doi.org/${doi}` })),
    });
    expect((await open(server).lookUp(dois(...long))).found.size).toBe(100);
    expect(server.usage.statuses).toEqual([200, 200]);
  });

  test.each([
    ["named in the batch", { merged: { W3: "W9" } }],
    ["answered singly", { merged: { W3: "W9" }, silentMerges: true }],
    ["redirected", { fault: (_, url) => url.pathname === "/works/W3" && faults.redirect("/works/W9") }],
  ])("a merged id is followed when %s", async (_, options) => {
    const lookup = await open(await startOpenAlex({ works: [work(2), work(9)], ...options })).lookUp(ids([2, 3, 4]));
    expect([answers(lookup), lookup.notFound]).toEqual([{ W2: "W2", W3: "W9" }, ["W4"]]);
  });

  test("a run checks 100 missing ids singly, in id order", async () => {
    const run = open(await startOpenAlex({ works: [] }));
    const { notFound, unchecked } = await run.lookUp(ids(range(1, 103).reverse()));
    expect([notFound, unchecked]).toEqual([range(1, 100).map((n) => `W${n}`), ["W101", "W102", "W103"]]);
    expect((await run.lookUp(ids([201, 202]))).unchecked).toEqual(["W201", "W202"]);
  });

  test("a batch that times out is halved", async () => {
    const fault = (_, url) => url.searchParams.get("filter").split("|").length > 25 && faults.queryTimeout();
    const server = await startOpenAlex({ works: range(1, 100).map((n) => work(n)), fault });
    expect((await open(server).lookUp(ids(range(1, 100)))).found.size).toBe(100);
    expect(server.usage.credits).toBe(4);
  });

  test("a truncated author list is completed, and one of exactly 100 is reported", async () => {
    const by = (count) => ({ authorships: range(1, count).map((n) => ({ raw_author_name: `Dask ${n}` })) });
    const run = open(await startOpenAlex({ works: [work(1, by(130)), work(2, by(100)), work(3, by(99))] }));
    const works = await run.withAllAuthors([...(await run.lookUp(ids([1, 2, 3]))).found.values()]);
    expect(works.map(({ authors }) => authors.length)).toEqual([130, 100, 99]);
    expect(run.warnings).toEqual([expect.stringMatching(/1 work may be cut .*: W2\.$/)]);
  });
});

describe("citers", () => {
  const citing = (first, last, cites) =>
    range(first, last).map((n) => work(n, { cites, cited_by_count: n, year: 1990 + (n % 30) }));
  const lists = ({ byWork }) =>
    Object.fromEntries([...byWork].map(([id, { works, truncated }]) => [id, [listIds(works), truncated]]));

  test("a much cited work gets its own query, and the rest share one", async () => {
    const server = await startOpenAlex({
      works: [...citing(101, 900, [1]), ...citing(11, 13, [2, 3]), work(14, { cites: [3], is_xpac: true })],
    });
    const cited = [800, 3, 4, 0].map((citations, at) => ({ id: `W${at + 1}`, citations }));
    expect(lists(await open(server).citers(cited, { most: 3 }))).toEqual({
      W1: [["W900", "W899", "W898"], true],
      W2: [["W13", "W12", "W11"], false],
      W3: [["W13", "W12", "W11"], true],
      W4: [[], false],
    });
    expect(server.usage.credits).toBe(2);
  });

  test("an outdated count costs one page, not the whole list", async () => {
    const server = await startOpenAlex({ works: citing(101, 2000, [1]) });
    await open(server).citers([{ id: "W1", citations: 5 }, { id: "W2" }], { most: 50 });
    expect(server.usage.credits).toBe(3);
  });

  test("citers of a merged id go to the work that was asked for", async () => {
    const server = await startOpenAlex({ works: citing(11, 11, [9]), merged: { W1: "W9" } });
    const citers = await open(server).citers([{ id: "W1" }, { id: "W2" }], { most: 50 });
    expect([lists(citers), [...citers.merged]]).toEqual([{ W1: [["W11"], false], W2: [[], false] }, [["W1", "W9"]]]);
  });

  test("since a date", async () => {
    const server = await startOpenAlex({ works: citing(30, 59, [1]) });
    const citers = await open(server).citers([{ id: "W1" }], { most: Infinity, since: "2018-06-01" });
    expect(lists(citers)).toEqual({ W1: [["W59", "W58"], false] });
  });

  test("without a key, over 10,000 citers are split by date", async () => {
    const server = await startOpenAlex({ works: citing(101, 10_101, [1]) });
    // Each half of the list ends at its first page, which keeps the test short.
    const onePage = (url) => ({
      status: 200,
      body: { meta: { count: 1 }, results: [work(url.search.includes("from_") ? 7 : 8)] },
    });
    server.options.fault = (n, url) => n > 1 && onePage(url);
    const citers = await open(server, KEYLESS).citers([{ id: "W1", citations: 10_001 }], { most: Infinity });
    expect(lists(citers).W1[0]).toEqual(["W7", "W8"]);
    expect(server.usage.urls.map((url) => url.searchParams.get("filter")).sort()).toEqual([
      "cites:W1",
      "cites:W1,from_publication_date:2010-01-01",
      "cites:W1,to_publication_date:2009-12-31",
    ]);
  });
});
