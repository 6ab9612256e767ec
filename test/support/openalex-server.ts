// A loopback server that imitates OpenAlex's /works routes, with the documented errors and credit costs.
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterAll } from "vitest";
import { BadQuery, compileSearch } from "./openalex-search.js";

const PARAMETERS =
  /^(filter|select|sort|per_page|page|cursor|corpus|include_parts|include_pulled|search\.title(_and_abstract)?(\.exact)?)$/;
const FIELDS = new Set(
  `id doi ids title publication_year publication_date type language authorships primary_location biblio keywords
  referenced_works cited_by_count abstract_inverted_index is_retracted best_oa_location locations`.split(/\s+/),
);
const NOT_FOUND = { status: 404, body: "<html><h1>Not Found</h1></html>" };

const running = [];
afterAll(() => {
  for (const server of running.splice(0)) server.close();
});

const shortId = (id) => id.replace("https://openalex.org/", "");
const longId = (id) => `https://openalex.org/${id}`;
const doiOf = (work) => work.doi?.toLowerCase().replace("https://doi.org/", "");
const listDois = (work) => [work, ...(work.locations ?? []).map(({ landing_page_url: doi }) => ({ doi }))].map(doiOf);
const pmidOf = (work) => work.ids?.pmid?.match(/\d+/)?.[0];

const errorReply = (status, error, message, extra = {}, headers = {}) => ({
  status,
  body: { error, message, ...extra },
  headers,
});
const invalid = (message, error = "Invalid query parameters error.") => errorReply(400, error, message);
const limited = (reason, seconds) =>
  errorReply(429, "Rate limit exceeded", "Slow down.", { reason, retryAfter: seconds }, { "retry-after": seconds });
const timedOut = (reason) => errorReply(504, "Gateway timeout", "Took too long.", { reason, timeout_seconds: 9 });

/** Replies for the `fault` option: `{status, body, headers}`, or `{damage}` to corrupt the real reply, which is charged. */
export const faults = {
  limited,
  perSecond: () => limited("requests_per_second", 1),
  dailyBudget: () => limited("daily_budget", 30000),
  queryTimeout: () => timedOut("query_timeout"),
  apiSlow: () => timedOut("api_slow"),
  html500: () => ({ status: 500, body: "<html><h1>Internal Server Error</h1></html>" }),
  badKey: (key = "") => errorReply(401, "Invalid or missing API key", `API key ${key} not found`),
  tooLong: () => invalid("Shorten it.", "Search query too long"),
  html200: () => ({ status: 200, body: "<html>Sign in to the hotel's network</html>" }),
  redirect: (location) => ({ status: 301, body: "", headers: { location } }),
  stall: () => ({ damage: "stall" }),
  stallMidway: () => ({ damage: "stall-midway" }),
  breakOff: () => ({ damage: "break-off" }),
  halfJson: () => ({ damage: "half-json" }),
  partial: () => ({ damage: "partial" }),
};

function compileFilter(clause, idsOf) {
  const [, name, value] = clause.match(/^([\w.]+):(.*)$/s) ?? [];
  if (!name) throw new BadQuery(`Bad filter: ${clause}`);
  if (/\.search(\.exact)?$/.test(name)) return compileSearch(name, value);
  if (value.startsWith("!")) {
    const test = compileFilter(`${name}:${value.slice(1)}`, idsOf);
    return (work) => !test(work);
  }
  const values = value.split("|");
  if (values.length > 100) throw new BadQuery("At most 100 OR values.");
  const among = (wanted, read) => (work) => wanted.has(read(work));
  switch (name) {
    case "ids.openalex":
      return among(idsOf(values), (work) => shortId(work.id));
    case "cites": {
      const cited = idsOf(values);
      return (work) => work.referenced_works?.some((id) => cited.has(shortId(id)));
    }
    case "doi":
      return (work) => listDois(work).some((doi) => values.includes(doi));
    case "pmid":
      return among(new Set(values), pmidOf);
    case "type":
    case "language":
      return among(new Set(values), (work) => work[name]);
    case "from_publication_date":
    case "to_publication_date":
      if (!/^\d{4}-\d\d-\d\d$/.test(value)) throw new BadQuery("Dates are YYYY-MM-DD.");
      return ({ publication_date: date }) => date && (name.startsWith("from") ? date >= value : date <= value);
    default:
      throw new BadQuery(`${name} is not a valid field.`);
  }
}

function selector(query) {
  const fields = query.get("select")?.split(",") ?? [...FIELDS];
  for (const field of fields) if (!FIELDS.has(field)) throw new BadQuery(`${field} is not a valid select field.`);
  return (work) => Object.fromEntries(fields.map((field) => [field, work[field] ?? null]));
}

function list({ works, merged = {}, silentMerges }, query, hasKey) {
  const mergedIds = [];
  const idsOf = (values) =>
    new Set(
      values.map((id) => {
        if (!/^W\d+$/.test(id)) throw new BadQuery(`'${id}' is not a valid OpenAlex ID.`);
        if (!merged[id] || silentMerges) return id;
        mergedIds.push({ id: longId(id), merge_into_id: longId(merged[id]) });
        return merged[id];
      }),
    );
  const tests = (query.get("filter")?.split(",") ?? []).map((clause) => compileFilter(clause, idsOf));
  for (const [name, value] of query) if (name.startsWith("search")) tests.push(compileSearch(name, value));
  if (query.get("include_pulled") !== "true") tests.push((work) => !work.is_retracted);
  if (query.get("corpus") !== "all") tests.push((work) => !work.is_xpac);

  const [size, page, cursor] = [
    Number(query.get("per_page") ?? 25),
    Number(query.get("page") ?? 1),
    query.get("cursor"),
  ];
  const start = !cursor ? (page - 1) * size : cursor === "*" ? 0 : Number(cursor.match(/^a\+\/(\d+)==$/)?.[1]);
  if (size > 100 || (cursor && query.has("page")) || page * size > 10000 || Number.isNaN(start)) {
    return invalid("Bad paging.", "Pagination error.");
  }
  if (cursor && cursor !== "*" && !hasKey) return errorReply(401, "API key required for cursor paging", "Use page=N.");
  const hits = works.filter((work) => tests.every((test) => test(work)));
  hits.sort((a, b) => (b.cited_by_count ?? 0) - (a.cited_by_count ?? 0));
  const cutAuthors = (work) => ({ ...work, authorships: work.authorships?.slice(0, 100) });
  const results = hits
    .slice(start, start + size)
    .map(cutAuthors)
    .map(selector(query));
  const meta = {
    count: hits.length,
    ...(cursor && { next_cursor: results.length === size ? `a+/${start + size}==` : null }),
    ...(mergedIds.length > 0 && { merged_ids: mergedIds }),
  };
  return { status: 200, body: { meta, results, group_by: [] } };
}

function single({ works, merged = {} }, name, query) {
  const doi = name.match(/^doi:(\S+)/)?.[1];
  const pmid = name.match(/^pmid:(\d+)$/)?.[1];
  const work = works.find((work) =>
    doi ? listDois(work).includes(doi) : pmid ? pmidOf(work) === pmid : shortId(work.id) === (merged[name] ?? name),
  );
  return work ? { status: 200, body: selector(query)(work) } : NOT_FOUND;
}

function send(response, { status, body, headers = {} }, damage) {
  if (damage === "stall") return;
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const bytes = gzipSync(damage === "half-json" ? text.slice(0, text.length >> 1) : text, { level: 1 });
  response.writeHead(status, { ...headers, "content-encoding": "gzip", "content-length": bytes.length });
  if (damage !== "stall-midway" && damage !== "break-off") return response.end(bytes);
  response.write(bytes.subarray(0, bytes.length >> 1), () => damage === "break-off" && response.destroy());
}

/**
 * Starts the server, which closes when the test file ends. A test may change the options while it runs:
 * - `works`: the works that it serves
 * - `credits`: the day's budget
 * - `latency`: the delay before each reply, in ms
 * - `perSecond`: enforce 10 requests a second, or 30 with a key
 * - `merged`: ids that were merged into others, as {W1: "W2"}
 * - `silentMerges`: only single look-ups follow a merge
 * - `unpriced`: send no usage headers
 * - `fault`: (requestNumber, url) => one of `faults`, or nothing; may be async
 */
export async function startOpenAlex(options) {
  const usage = { requests: 0, credits: 0, statuses: [], urls: [], keys: new Set(), connections: 0 };
  let arrivals = [];

  function answer(request, url) {
    const query = url.searchParams;
    const hasKey = request.headers.authorization !== undefined;
    arrivals = [...arrivals.filter((time) => time > performance.now() - 1000), performance.now()];
    if (options.perSecond && arrivals.length > (hasKey ? 30 : 10)) return faults.perSecond();
    if (request.url.length > 8190) return invalid("Shorten the URL.", "Request URL too long");
    const unknown = [...query.keys()].find((name) => !PARAMETERS.test(name) || query.getAll(name).length > 1);
    if (unknown) return invalid(`${unknown} is not a valid parameter.`);
    const name = url.pathname.match(/^\/works\/(.+)$/)?.[1];
    if (!name && url.pathname !== "/works") return NOT_FOUND;
    const searches = [...query.keys()].some((key) => key.startsWith("search")) || /\.search/.test(query.get("filter"));
    const cost = name ? 0 : searches ? 10 : 1;
    if (cost > 0 && usage.credits + cost > (options.credits ?? Infinity)) return faults.dailyBudget();
    try {
      const reply = name ? single(options, decodeURIComponent(name), query) : list(options, query, hasKey);
      if (reply.status !== 200) return reply;
      usage.credits += cost;
      return options.unpriced ? reply : { ...reply, headers: { "x-ratelimit-credits-used": cost } };
    } catch (error) {
      if (error instanceof BadQuery) return invalid(error.message);
      throw error;
    }
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    usage.urls.push(url);
    usage.keys.add(request.headers.authorization);
    usage.requests++;
    const fault = await options.fault?.(usage.requests, url);
    const reply = fault?.status ? fault : answer(request, url);
    if (fault?.damage === "partial") reply.body.meta.timed_out = true;
    usage.statuses.push(reply.status);
    if (options.latency) await sleep(options.latency);
    send(response, reply, fault?.damage);
  });
  server.on("connection", () => usage.connections++);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  const started = {
    url,
    /** Points a run at this server. A key raises the rate limit, which keeps tests quick. */
    env: { OPENALEX_BASE_URL: url, OPENALEX_API_KEY: "invented-key-5f3a9c" },
    usage,
    options,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  running.push(started);
  return started;
}
