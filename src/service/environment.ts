/** Every variable that b2g reads, for help and the reference. */
export const ENVIRONMENT: Record<string, string> = {
  OPENALEX_API_KEY: "Your OpenAlex key (free at openalex.org/settings/api-key): 10,000 credits a day instead of 1,000",
  OPENALEX_BASE_URL: "Another server in place of the OpenAlex API",
  B2G_WORKSPACE: "The workspace, unless --workspace names one",
  B2G_JSON: "1, true or yes: as --json",
  B2G_HTTP_TIMEOUT: "Seconds to wait for OpenAlex to answer a request (15)",
  B2G_LOCK_TIMEOUT: "Seconds to wait for a library that another command holds (30)",
  B2G_LOG: "debug, info or error: log to standard error",
  HTTPS_PROXY: "A proxy for OpenAlex; HTTP_PROXY and NO_PROXY apply too",
  NO_COLOR: "No colour",
};
