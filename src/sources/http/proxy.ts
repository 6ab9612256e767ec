import { isIP } from "node:net";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { usageError } from "../../domain/common/errors.js";
import type { Environment } from "./settings.js";

const isLoopback = (host: string): boolean =>
  host === "localhost" ||
  host.endsWith(".localhost") ||
  host === "[::1]" ||
  (isIP(host) === 4 && host.startsWith("127."));

/** Creates the connection pool for a host. It uses the environment's proxy, unless the host is this machine. */
export function createDispatcher(host: string, environment: Environment): Dispatcher {
  // undici's timeouts are turned off, because `Transport` times the whole request itself.
  const options = { headersTimeout: 0, bodyTimeout: 0 };
  if (isLoopback(host)) return new Agent(options);
  const variable = (name: string): string => environment[name.toLowerCase()] ?? environment[name] ?? "";
  const proxies = {
    httpProxy: variable("HTTP_PROXY"),
    httpsProxy: variable("HTTPS_PROXY"),
    noProxy: variable("NO_PROXY"),
  };
  try {
    return new EnvHttpProxyAgent({ ...options, ...proxies });
  } catch {
    throw usageError("HTTPS_PROXY or HTTP_PROXY is not an address. Write it as http://host:port, or unset it.");
  }
}
