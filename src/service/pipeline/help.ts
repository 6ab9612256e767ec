// The types and fixed texts from which help, `b2g schema` and the reference are made.

import type { State } from "../../domain/records/cycle.js";

/** What a command reads, writes and fetches. */
export type Effects = {
  workspace: "none" | "read" | "write";
  network: "never" | "sometimes" | "always";
  /** The state of the review cycle that the command enters, if any. */
  transition: State | null;
  /** Whether a second identical call leaves papers, decisions and files as the first did. */
  idempotent: boolean;
  /** Set if the command takes back or overwrites what was there, rather than adding to it. */
  destructive?: true;
};

export type JsonSchema = { [keyword: string]: unknown };

export type Flag = {
  /** `--max-results`, or `CSV` for a positional argument. */
  name: string;
  /** The flag's key in the command's input. */
  key: string;
  /** A `limit` is a whole number or `all`. */
  type: "boolean" | "string" | "integer" | "number" | "limit";
  description: string;
  value?: string;
  alias?: string;
  positional?: true;
  required?: true;
  repeats?: true;
  choices?: string[];
  default?: unknown;
};

export type CommandEntry = {
  name: string;
  summary: string;
  details?: string;
  flags: Flag[];
  input_schema: JsonSchema;
  output_schema: JsonSchema;
  effects: Effects;
  examples: string[];
};

/** Every command's declaration as plain data. */
export type Catalog = { commands: CommandEntry[]; envelope: JsonSchema };

/** The twelve top-level commands. */
export const VERBS: Record<string, string> = {
  init: "Create a workspace",
  seed: "Add papers from a search, export files or ids",
  chain: "Follow references and citations to more papers",
  curate: "Screen papers: protocol, accept, reject, filter, sheets, proposals, duplicates",
  build: "Compute the networks and their clusters",
  read: "Look at papers, clusters, the reading order, the log and PRISMA counts",
  export: "Write the map, networks, records or the PRISMA report",
  snapshot: "Save, compare and restore the whole library",
  status: "Say where the review stands and what to do next",
  validate: "Check the library's integrity",
  skill: "Install the agent skill, or serve the commands over MCP",
  schema: "Describe every command for programs, or plan one call",
};

/** Every environment variable that b2g reads, for help and the reference. */
export const ENVIRONMENT: Record<string, string> = {
  OPENALEX_API_KEY: "Your OpenAlex key (free at openalex.org/settings/api-key): 10,000 credits a day instead of 1,000",
  OPENALEX_BASE_URL: "Another server in place of the OpenAlex API",
  NCBI_API_KEY: "Your NCBI key, for --index pubmed: 10 requests a second instead of 3",
  S2_API_KEY: "Your Semantic Scholar key; without one the service often refuses",
  B2G_MAILTO: "Your e-mail address, sent to Crossref and PubMed; it raises Crossref's limits",
  PUBMED_BASE_URL: "Another server in place of PubMed",
  CROSSREF_BASE_URL: "Another server in place of Crossref",
  S2_BASE_URL: "Another server in place of Semantic Scholar",
  B2G_WORKSPACE: "The workspace, unless --workspace names one",
  B2G_JSON: "1, true or yes: as --json",
  B2G_HTTP_TIMEOUT: "Seconds to wait for an index to answer a request (15)",
  B2G_LOCK_TIMEOUT: "Seconds to wait for a library that another command holds (30)",
  B2G_LOG: "debug, info or error: log to standard error",
  B2G_OTEL: "1: send a trace of each call to OTEL_EXPORTER_OTLP_ENDPOINT, under TRACEPARENT",
  HTTPS_PROXY: "A proxy for the indexes; HTTP_PROXY and NO_PROXY apply too",
  NO_COLOR: "No colour",
};
