import { usageError } from "../../../domain/common/errors.js";
import { BASE_URL, TIMEOUT_SECONDS } from "../limits.js";

const LONGEST_TIMEOUT = 3600;

export type Environment = Record<string, string | undefined>;
export type Settings = { base: URL; key: string | undefined; timeoutSeconds: number; environment: Environment };

/** Reads and checks the client's environment variables. Errors never quote a value, as any may hold a secret. */
export function readSettings(environment: Environment): Settings {
  const address = environment.OPENALEX_BASE_URL?.trim() || BASE_URL;
  const base = URL.canParse(address) ? new URL(address) : undefined;
  if (!base || !/^https?:$/.test(base.protocol)) {
    throw usageError("OPENALEX_BASE_URL is not an address. Write it as http://host:port, or unset it.");
  }
  const key = environment.OPENALEX_API_KEY?.trim() || undefined;
  if (key && /[^!-~]/.test(key)) {
    throw usageError("OPENALEX_API_KEY holds a space or a character that no key has. Copy it again, or unset it.");
  }
  const timeoutSeconds = Number(environment.B2G_HTTP_TIMEOUT?.trim() || TIMEOUT_SECONDS);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT)) {
    throw usageError(`B2G_HTTP_TIMEOUT takes a number of seconds, above 0 and up to ${LONGEST_TIMEOUT}.`);
  }
  return { base: new URL(`${base.origin}${base.pathname.replace(/\/*$/, "/")}`), key, timeoutSeconds, environment };
}

/**
 * Returns a function that hides the API key in any form that a server might echo: plain, percent-encoded or
 * JSON-escaped.
 */
export function createRedactor(key: string | undefined): (text: string) => string {
  if (!key) return (text) => text;
  const inJson = JSON.stringify(key).slice(1, -1);
  const spellings = [...new Set([inJson.replaceAll("/", "\\/"), inJson, encodeURIComponent(key), key])];
  return (text) => spellings.reduce((clean, spelling) => clean.replaceAll(spelling, "[key]"), text);
}
