// The local server behind `b2g curate serve`. It has two routes: the page, and one that runs a command for it.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import type { ServeRequest } from "../../service/screening/page/ports.js";
import type { ServerOptions } from "../options.js";
import { refuse, runPageRequest } from "./commands.js";
import { guard } from "./guard.js";

/** The page's HTML and its Content Security Policy. */
type Page = { html: string; policy: string };

const LARGEST_REQUEST_KB = 256;

const requestBody = z.object({ command: z.string(), input: z.record(z.string(), z.unknown()) });

function addRoutes(app: Hono, { workspace, setup }: ServeRequest, page: Page, options: ServerOptions): void {
  app.get("/", (context) =>
    context.html(page.html, 200, { "Content-Security-Policy": `${page.policy}; frame-ancestors 'none'` }),
  );
  const limit = bodyLimit({
    maxSize: LARGEST_REQUEST_KB * 1024,
    onError: (context) => context.json(refuse("", `The request is larger than ${LARGEST_REQUEST_KB} KB.`), 413),
  });
  app.post("/run", limit, async (context) => {
    const body = requestBody.safeParse(await context.req.json().catch(() => null));
    if (!body.success) return context.json(refuse("", "The request must be JSON with a command and an input."), 400);
    const ports = await options.createPorts({ signal: options.signal, onProgress() {} });
    return context.json(await runPageRequest(body.data, { workspace, by: setup.by }, ports));
  });
}

async function listen(server: Server, { port, preferredPort }: ServeRequest): Promise<void> {
  const listenOn = (number: number): Promise<unknown> => once(server.listen(number, "127.0.0.1"), "listening");
  try {
    await listenOn(port ?? preferredPort);
  } catch (error) {
    if (port === undefined) return void (await listenOn(0));
    const isInUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw usageError(`Port ${port} ${isInUse ? "is in use" : "may not be used"}. Give another with --port, or none.`, {
      fix: ["curate", "serve", "--help"],
    });
  }
}

/** Starts the server and returns its address. It stops when `options.signal` is aborted. */
export async function serveScreeningPage(
  request: ServeRequest,
  page: Page,
  options: ServerOptions,
): Promise<{ url: string; port: number }> {
  const app = new Hono();
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const token = randomBytes(24).toString("base64url");
  let port = 0;
  app.use(secureHeaders({ strictTransportSecurity: false }), async (context, next) => {
    context.header("Cache-Control", "no-store");
    await next();
  });
  app.use(guard(token, () => port));
  addRoutes(app, request, page, options);

  await listen(server, request);
  port = (server.address() as AddressInfo).port;
  const stop = (): void => void server.close().closeAllConnections();
  if (options.signal.aborted) stop();
  options.signal.addEventListener("abort", stop);
  return { url: `http://127.0.0.1:${port}/?token=${token}`, port };
}
