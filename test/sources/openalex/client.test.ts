import { describe, expect, test } from "vitest";
import { parseEquation } from "../../../src/domain/query/search/parse.js";
import { faults, startOpenAlex } from "../../support/openalex-server.js";
import { range, work } from "../../support/works.js";
import { catchFailure, KEYLESS, listIds, open } from "./open.js";

const FEN = parseEquation("fen");
const fens = (count) => range(1, count).map((n) => work(n, { cited_by_count: count - n }));
const QUICK = { env: { B2G_HTTP_TIMEOUT: "0.4" } };

describe("paging", () => {
  test.each([
    ["cursor", {}],
    ["page", KEYLESS],
  ])("by %s, with no empty page after a full last one", async (parameter, options) => {
    const server = await startOpenAlex({ works: fens(300) });
    const run = open(server, options);
    const { works, total } = await run.search(FEN, Infinity);
    expect([listIds(works), total]).toEqual([range(1, 300).map((n) => `W${n}`), 300]);
    expect(server.usage.urls.map((url) => url.searchParams.has(parameter))).toEqual([true, true, true]);
    expect(run.usage()).toEqual({ requests: 3, retries: 0, reused: 0, credits: { value: 30, quality: "reported" } });
    expect(server.usage.connections).toBeLessThan(3);
  });

  test("a cap fetches only the pages that it needs", async () => {
    const server = await startOpenAlex({ works: fens(300), unpriced: true });
    const run = open(server);
    expect(await run.search(FEN, 101)).toMatchObject({ works: { length: 101 }, total: 300 });
    expect(run.usage().credits).toEqual({ value: 20, quality: "estimated" });
  });

  test("past 10,000 results it asks for a key after one page", async () => {
    const server = await startOpenAlex({ works: fens(10_001) });
    const error = await catchFailure(open(server, KEYLESS).search(FEN, Infinity));
    expect(error).toMatchObject({ subcode: "AUTH_REQUIRED", message: expect.stringContaining("OPENALEX_API_KEY") });
    expect(server.usage.requests).toBe(1);
  });

  test("retracted works are fetched and flagged", async () => {
    const server = await startOpenAlex({ works: [work(1, { is_retracted: true })] });
    expect((await open(server).search(FEN, 10)).works).toMatchObject([{ retracted: true }]);
  });

  test("a list that ends short of its count is reported", async () => {
    const body = { meta: { count: 50, next_cursor: null }, results: [work(1)] };
    const run = open(await startOpenAlex({ fault: () => ({ status: 200, body }) }));
    await run.search(FEN, 200);
    expect(run.shortfalls).toEqual([{ announced: 50, received: 1 }]);
  });

  test("requests stay under the rate limit", async () => {
    const server = await startOpenAlex({ works: [], perSecond: true });
    await open(server, KEYLESS).lookUp(range(1, 14).map((n) => ({ kind: "openalex", value: `W${n}` })));
    expect(server.usage.statuses).toEqual([200, ...Array(14).fill(404)]);
  });
});

describe("a temporary failure is retried", () => {
  test.each([
    "apiSlow",
    "queryTimeout",
    "html500",
    "html200",
    "breakOff",
    "halfJson",
    "partial",
    "stall",
    "stallMidway",
  ])("%s", async (name) => {
    const server = await startOpenAlex({ works: fens(150), fault: (n) => n === 2 && faults[name]() });
    const run = open(server, name.startsWith("stall") ? QUICK : {});
    expect((await run.search(FEN, Infinity)).works).toHaveLength(150);
    expect(run.usage()).toMatchObject({ requests: server.usage.requests, retries: server.usage.requests - 2 });
    if (name !== "html200") expect(run.usage().credits.value).toBe(server.usage.credits);
  });

  test("not before Retry-After", async () => {
    const arrivals = [];
    const fault = (n) => arrivals.push(performance.now()) && n === 1 && faults.perSecond();
    await open(await startOpenAlex({ works: fens(1), fault })).search(FEN, 1);
    expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(1000);
  });
});

describe("a lasting failure gives its subcode", () => {
  const plain = (status, error, headers) => () => ({ status, body: { error }, headers });
  test.concurrent.for([
    ["429", () => faults.limited("requests_per_second", 0), "RATE_LIMITED", true, 5],
    ["spent budget", faults.dailyBudget, "RATE_LIMITED", true, 1],
    [
      "429 with no reason and a long wait",
      plain(429, "Rate limit exceeded", { "retry-after": 900 }),
      "RATE_LIMITED",
      true,
      1,
    ],
    ["503 with too long a wait", plain(503, "Unavailable", { "retry-after": 120 }), "UPSTREAM_UNAVAILABLE", true, 1],
    ["api_slow", faults.apiSlow, "UPSTREAM_TIMEOUT", true, 5],
    ["query_timeout", faults.queryTimeout, "UPSTREAM_TIMEOUT", false, 2],
    ["HTML 500", faults.html500, "UPSTREAM_UNAVAILABLE", true, 5],
    ["JSON of another shape", () => ({ status: 200, body: { results: "none" } }), "UPSTREAM_UNAVAILABLE", true, 5],
    ["401", faults.badKey, "AUTH_REQUIRED", false, 1],
    ["403", plain(403, "Plan upgrade required"), "AUTH_REQUIRED", false, 1],
    ["too long", faults.tooLong, "QUERY_TOO_COMPLEX", false, 1],
    ["a redirect in a circle", () => faults.redirect("/works"), "UPSTREAM_UNAVAILABLE", true, 4],
  ])("%s", async ([, fault, subcode, retryable, requests]) => {
    const server = await startOpenAlex({ works: [], fault });
    const run = open(server);
    const error = await catchFailure(run.search(FEN, 10));
    expect([error.subcode, error.retryable, run.usage().requests]).toEqual([subcode, retryable, requests]);
    expect(server.usage.requests).toBe(requests);
    if (subcode === "RATE_LIMITED") expect(error.details.retryAfterSeconds).toBeGreaterThan(0);
  });

  test("a request with no reply leaves the cost unknown, not zero", async () => {
    const run = open(await startOpenAlex({ works: [], fault: faults.stall }), QUICK);
    expect((await catchFailure(run.search(FEN, 10))).subcode).toBe("UPSTREAM_TIMEOUT");
    expect(run.usage().credits).toEqual({ value: null, quality: "unavailable" });
  });

  test("a server that is down gets no request and costs nothing", async () => {
    const server = await startOpenAlex({ works: [] });
    server.close();
    const run = open(server);
    expect(await catchFailure(run.search(FEN, 10))).toMatchObject({
      subcode: "UPSTREAM_UNAVAILABLE",
      message: expect.stringContaining("ECONNREFUSED"),
    });
    expect(run.usage()).toMatchObject({ requests: 0, credits: { value: 0 } });
  });

  test("a filter that the server refuses is the input's fault", async () => {
    const error = await catchFailure(open(await startOpenAlex({ works: [] })).search({ native: "colour:green" }, 10));
    expect(error).toMatchObject({ code: "DATA_ERROR", message: expect.stringContaining("colour is not a valid") });
  });
});

describe("the key", () => {
  test("is redacted where the server echoes it", async () => {
    const server = await startOpenAlex({ works: [] });
    const key = server.env.OPENALEX_API_KEY;
    server.options.works = [work(1, { title: `Fen for ${key}` })];
    expect((await open(server).search(FEN, 1)).works[0].title).toBe("Fen for [key]");
    server.options.fault = () => faults.badKey(key);
    expect((await catchFailure(open(server).search(FEN, 1))).message).toContain("API key [key] not found");
    expect(server.usage.urls.join()).not.toContain(key);
  });

  test("does not follow a redirect to another server", async () => {
    const other = await startOpenAlex({ works: [] });
    const server = await startOpenAlex({ works: [], fault: () => faults.redirect(`${other.url}/works`) });
    expect((await catchFailure(open(server).search(FEN, 1))).subcode).toBe("UPSTREAM_UNAVAILABLE");
    expect(other.usage.requests).toBe(0);
  });
});

test.each([
  ["OPENALEX_API_KEY", "two words"],
  ["B2G_HTTP_TIMEOUT", "soon"],
])("a malformed %s is named, and not quoted", async (name, value) => {
  const server = await startOpenAlex({ works: [] });
  expect(() => open(server, { env: { [name]: value } })).toThrow(new RegExp(`^${name}(?!.*${value})`));
});

test("loopback bypasses a proxy", async () => {
  const [server, proxy] = [await startOpenAlex({ works: fens(1) }), await startOpenAlex({ works: [] })];
  await open(server, { env: { HTTP_PROXY: proxy.url } }).search(FEN, 1);
  expect([server.usage.requests, proxy.usage.connections]).toEqual([1, 0]);
});

test.each([
  ["a request", faults.stall],
  ["a wait", () => faults.limited("first_dollar", 280)],
])("an interrupt ends %s", async (_, fault) => {
  const interrupt = new AbortController();
  const server = await startOpenAlex({ works: [], fault: () => setTimeout(() => interrupt.abort(), 100) && fault() });
  const run = open(server, { signal: interrupt.signal, env: { B2G_HTTP_TIMEOUT: "600" } });
  expect((await catchFailure(run.search(FEN, 1))).name).toBe("AbortError");
  expect(run.usage().requests).toBe(1);
});

test("concurrent requests never pass --max-credits", async () => {
  const server = await startOpenAlex({ works: fens(900), latency: 20 });
  const run = open(server, { maxCredits: 4 });
  const error = await catchFailure(run.lookUp(range(1, 900).map((n) => ({ kind: "openalex", value: `W${n}` }))));
  expect([error.subcode, run.usage().credits.value, server.usage.credits]).toEqual(["BUDGET_REACHED", 4, 4]);
});
