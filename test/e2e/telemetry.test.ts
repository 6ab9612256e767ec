import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { work } from "../support/works.js";

const [TRACE, CALLER] = ["0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"];

/** An OTLP collector on loopback. A silent one never answers. */
async function startCollector({ silent = false } = {}) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push({ path: request.url, body: await text(request) });
    if (!silent) response.setHeader("content-type", "application/json").end("{}");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { bodies, stop, env: { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${server.address().port}` } };
}

test("a collector gets one trace with the steps and each request, and nothing of the query or the records", async () => {
  const collector = await startCollector();
  const api = await startOpenAlex({
    works: [work(1, { title: "Sphagnum regrowth" })],
    fault: (at) => at === 1 && faults.html500(),
  });
  const env = {
    ...collector.env,
    ...api.env,
    B2G_OTEL: "1",
    OPENALEX_API_KEY: "secret-key",
    TRACEPARENT: `00-${TRACE}-${CALLER}-01`,
  };
  const review = (await quickReview()).with({ env });
  const { data } = JSON.parse((await review.text("seed", "--equation", "sphagnum", "--json")).stdout);

  expect(collector.bodies.map(({ path }) => path)).toEqual(["/v1/traces"]);
  const [{ body }] = collector.bodies;
  const { spans } = JSON.parse(body).resourceSpans[0].scopeSpans[0];
  const under = (parent) => spans.filter(({ parentSpanId }) => parentSpanId === parent);
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([TRACE]));
  const [root] = under(CALLER);
  expect(root.name).toBe("b2g seed");
  const steps = under(root.spanId);
  expect(steps.map(({ name }) => name).join(" ")).toBe("resolve validate fetch compute lock execute transition audit");
  expect(under(steps[2].spanId).map(({ status }) => status.code)).toEqual([2, 0]);
  expect(data.usage.requests).toBe(2);
  expect(body).not.toMatch(/sphagnum|secret-key|10\.5555|b2g r.vision/i);
});

test("nothing is sent without B2G_OTEL, and a silent or dead collector does not fail a call", async () => {
  const collector = await startCollector({ silent: true });
  const review = await quickReview();
  const status = async (env) => (await review.with({ env: { ...collector.env, ...env } }).text("status")).code;
  expect([await status({}), collector.bodies.length]).toEqual([0, 0]);
  expect(await status({ B2G_OTEL: "1" })).toBe(0);
  collector.stop();
  expect(await status({ B2G_OTEL: "1" })).toBe(0);
});
