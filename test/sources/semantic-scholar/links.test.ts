import { expect, onTestFinished, test } from "vitest";
import { FetchRun } from "../../../src/sources/http/run.js";
import { SEMANTIC_SCHOLAR } from "../../../src/sources/semantic-scholar/api.js";
import { fetchLinks } from "../../../src/sources/semantic-scholar/links.js";
import { readPaper } from "../../../src/sources/semantic-scholar/paper.js";
import { serve } from "../../support/index-servers.js";
import { createContext } from "../openalex/open.js";

/** Citers that appeared on `days` days in turn, `step` days apart, from 1 January 2005. */
const inventCiters = (count, { days = count, step = 1 } = {}) =>
  Array.from({ length: count }, (_, n) => ({
    paperId: `c${n}`,
    publicationDate: new Date(Date.UTC(2005, 0, 1 + (n % days) * step)).toISOString().slice(0, 10),
  }));

/** Pages through one paper's citers on a server that refuses to page past `depth`. */
async function fetchCiters(citers, { depth = 10_000, ignoresDates = false } = {}) {
  const server = await serve("S2_BASE_URL", {}, ({ url: { searchParams } }) => {
    const [offset, limit] = ["offset", "limit"].map((name) => Number(searchParams.get(name)));
    if (offset + limit >= depth) return { status: 400, body: { error: `offset + limit must be < ${depth}` } };
    const period = ignoresDates ? null : searchParams.get("publicationDateOrYear");
    const [from, to] = period?.split(":") ?? [];
    const found = citers.filter(({ publicationDate: day }) => !period || (day && day >= from && day <= (to || day)));
    const data = found.slice(offset, offset + limit).map((citingPaper) => ({ citingPaper }));
    return { body: { data, next: offset + limit < found.length ? offset + limit : undefined } };
  });
  const run = new FetchRun({ identity: "run", command: ["chain"], refresh: false }, server.env);
  onTestFinished(() => run.close("failed"));
  const context = createContext();
  const unpaced = { ...SEMANTIC_SCHOLAR, rateLimits: () => [{ name: "all", perSecond: 10_000 }] };
  // A count this high is never asked for in a batch.
  const cited = readPaper({ paperId: "cited", citationCount: 20_000 });
  const links = await fetchLinks({ ...context, client: run.connect(unpaced, context) }, [cited], "citations");
  return { ids: links.get("cited").map(({ id }) => id), requests: server.requests };
}

const listIds = (citers) => citers.map(({ paperId }) => paperId);
const isByDate = ({ url }) => url.searchParams.has("publicationDateOrYear");

test("a list within the paging limit is not split by date", async () => {
  const citers = inventCiters(2500);
  const { ids, requests } = await fetchCiters(citers);
  expect(ids).toEqual(listIds(citers));
  expect(requests.map(({ url }) => url.searchParams.get("offset"))).toEqual(["0", "1000", "2000"]);
  expect(requests.some(isByDate)).toBe(false);
});

test("citers past the limit of 9,999 are fetched by date, each once", async () => {
  const citers = inventCiters(10_500, { days: 3650 });
  const { ids } = await fetchCiters(citers);
  expect(ids.toSorted()).toEqual(listIds(citers).sort());
});

test("under a lower limit, periods are halved until each fits, and no day falls between two", async () => {
  const citers = inventCiters(200);
  const { ids } = await fetchCiters(citers, { depth: 20 });
  expect(ids.toSorted()).toEqual(listIds(citers).sort());
});

test("a citer without a date is kept only if it comes before the limit", async () => {
  const dated = inventCiters(30, { step: 200 });
  const { ids } = await fetchCiters([{ paperId: "early" }, ...dated, { paperId: "late" }], { depth: 20 });
  expect(ids.toSorted()).toEqual(["early", ...listIds(dated)].sort());
});

test("a single day with too many citers gives those before the limit", async () => {
  const citers = inventCiters(30, { days: 1 });
  const { ids } = await fetchCiters(citers, { depth: 20 });
  expect(ids).toEqual(listIds(citers.slice(0, 19)));
});

test("a server that ignores dates is not asked about every day on which a citer appeared", async () => {
  const citers = inventCiters(60, { step: 100 });
  const { ids, requests } = await fetchCiters(citers, { depth: 50, ignoresDates: true });
  expect(ids).toEqual(listIds(citers.slice(0, 49)));
  expect(requests.length).toBeLessThan(30);
});
