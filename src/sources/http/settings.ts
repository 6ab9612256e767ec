import { usageError } from "../../domain/common/errors.js";
import { INDEXES, type IndexName } from "../../domain/records/indexes.js";
import { TIMEOUT_SECONDS } from "./limits.js";

const LONGEST_TIMEOUT = 3600;

export type Environment = Record<string, string | undefined>;
/** Where an index's API is. `variables` name the environment variables for another server and for the key. */
export type Server = { index: IndexName; baseUrl: string; variables: { base: string; key?: string } };
export type Settings = Pick<Server, "index" | "variables"> & {
  label: string;
  base: URL;
  key: string | undefined;
  /** The user's contact address, for the services that ask for one. */
  mailto: string | undefined;
  timeoutSeconds: number;
  environment: Environment;
  /** Hides the key in a text. */
  redact(text: string): string;
};

/** Reads and checks an index's environment variables. Errors never quote a value, as any may hold a secret. */
export function readSettings({ index, baseUrl, variables }: Server, environment: Environment): Settings {
  const address = environment[variables.base]?.trim() || baseUrl;
  const base = URL.canParse(address) ? new URL(address) : undefined;
  if (!base || !/^https?:$/.test(base.protocol)) {
    throw usageError(`${variables.base} is not an address. Write it as http://host:port, or unset it.`);
  }
  const key = (variables.key && environment[variables.key]?.trim()) || undefined;
  if (key && /[^!-~]/.test(key)) {
    throw usageError(`${variables.key} holds a space or a character that no key has. Copy it again, or unset it.`);
  }
  const mailto = environment.B2G_MAILTO?.trim().replace(/^mailto:/i, "") || undefined;
  if (mailto && !/^[\w.+'-]+@[\w.-]+$/.test(mailto)) {
    throw usageError("B2G_MAILTO is not an e-mail address. Write it as name@example.org, or unset it.");
  }
  const timeoutSeconds = Number(environment.B2G_HTTP_TIMEOUT?.trim() || TIMEOUT_SECONDS);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT)) {
    throw usageError(`B2G_HTTP_TIMEOUT takes a number of seconds, above 0 and up to ${LONGEST_TIMEOUT}.`);
  }
  return {
    index,
    variables,
    label: INDEXES[index].label,
    base: new URL(`${base.origin}${base.pathname.replace(/\/*$/, "/")}`),
    key,
    mailto,
    timeoutSeconds,
    environment,
    redact: createRedactor(key),
  };
}

/**
 * Returns a function that hides the API key in any form that a server might echo: plain, percent-encoded or
 * JSON-escaped.
 */
function createRedactor(key: string | undefined): (text: string) => string {
  if (!key) return (text) => text;
  const inJson = JSON.stringify(key).slice(1, -1);
  const spellings = [...new Set([inJson.replaceAll("/", "\\/"), inJson, encodeURIComponent(key), key])];
  return (text) => spellings.reduce((clean, spelling) => clean.replaceAll(spelling, "[key]"), text);
}
