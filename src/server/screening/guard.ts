// Keeps other programs and web sites away from the server. Any page that the user has open can send requests to
// 127.0.0.1.
import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

function isToken(given: string | undefined, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ""), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Refuses a foreign `Host` (DNS rebinding), a foreign `Origin`, and any request without the token. The page sends the
 * token in a header, and not in a cookie, because browsers share cookies between all ports of a host.
 */
export const guard =
  (token: string, getPort: () => number): MiddlewareHandler =>
  async (context, next) => {
    const { req } = context;
    const ownHosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${getPort()}`).host);
    const [host = "", origin] = [req.header("host")?.toLowerCase(), req.header("origin")];
    if (!ownHosts.includes(host)) return context.text("This server answers only at 127.0.0.1.", 403);
    if (origin !== undefined && origin !== `http://${host}`)
      return context.text("This server answers only its own page.", 403);
    if (!isToken(req.header("x-b2g-token") ?? req.query("token"), token))
      return context.text("Open the whole address that b2g curate serve printed. It changes at each start.", 403);
    return next();
  };
