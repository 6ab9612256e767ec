import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { unreachableError } from "../../../src/sources/http/http-error.js";
import { createDispatcher } from "../../../src/sources/http/proxy.js";
import { readSettings } from "../../../src/sources/http/settings.js";
import { Transport } from "../../../src/sources/http/transport.js";
import { OPENALEX } from "../../../src/sources/openalex/api.js";
import { startOpenAlex } from "../../support/openalex-server.js";
import { work } from "../../support/works.js";

// This name only chooses the dispatcher. Every request goes to a server of these tests, on loopback.
const REMOTE = "openalex.example";

/** A proxy that tunnels to `server` and to nothing else, or that refuses with `status`. */
async function startProxy(server, status = 200) {
  const tunnels = [];
  const { hostname, port } = new URL(server.url);
  const proxy = createServer().on("connect", (request, client) => {
    tunnels.push(request);
    client.on("error", () => {}).write(`HTTP/1.1 ${status} -\r\n\r\n`);
    if (status !== 200) return client.end();
    const upstream = connect(port, hostname).on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { tunnels, host: `127.0.0.1:${proxy.address().port}` };
}

async function getWork(server, environment) {
  const transport = new Transport(createDispatcher(REMOTE, environment), 15_000);
  onTestFinished(() => transport.close());
  return transport.send({ url: new URL("/works/W1", server.url) }, new AbortController().signal);
}

test.each(["HTTP_PROXY", "http_proxy"])("%s carries the request, with its credentials", async (name) => {
  const server = await startOpenAlex({ works: [work(1)] });
  const proxy = await startProxy(server);
  const { body } = await getWork(server, { [name]: `http://ada:moss@${proxy.host}` });
  expect(JSON.parse(body).title).toBe("Fen study 1");
  expect(proxy.tunnels.map(({ url, headers }) => [url, headers["proxy-authorization"]])).toEqual([
    [new URL(server.url).host, `Basic ${btoa("ada:moss")}`],
  ]);
});

test("NO_PROXY bypasses the proxy", async () => {
  const server = await startOpenAlex({ works: [work(1)] });
  const proxy = await startProxy(server);
  const { head } = await getWork(server, { HTTP_PROXY: `http://${proxy.host}`, NO_PROXY: "127.0.0.1" });
  expect([head.status, proxy.tunnels]).toEqual([200, []]);
});

test("a request that the proxy refuses counts as never sent", async () => {
  const server = await startOpenAlex({ works: [work(1)] });
  const proxy = await startProxy(server, 407);
  const exchange = await getWork(server, { HTTP_PROXY: `http://${proxy.host}` });
  expect(exchange).toMatchObject({ sent: false, timedOut: false });
  expect(unreachableError(readSettings(OPENALEX, server.env), exchange.cause).message).toMatch(/Proxy.*407/);
  expect(server.usage.requests).toBe(0);
});

test("a proxy that is no address is named", () => {
  expect(() => createDispatcher(REMOTE, { HTTPS_PROXY: "not an address" })).toThrow(/HTTPS_PROXY/);
});
