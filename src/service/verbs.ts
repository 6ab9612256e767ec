/** The twelve top-level commands. */
export const VERBS: Record<string, string> = {
  init: "Create a workspace",
  seed: "Add papers from a search, export files or ids",
  chain: "Follow references and citations to more papers",
  curate: "Screen papers: accept, reject, filter, sheets, proposals, duplicates",
  build: "Compute the networks and their clusters",
  read: "Look at papers, clusters, the reading order, the log and PRISMA counts",
  export: "Write the map, networks, records or the PRISMA report",
  snapshot: "Save, compare and restore the whole library",
  status: "Say where the review stands and what to do next",
  validate: "Check the library's integrity",
  skill: "Install the agent skill, or serve the commands over MCP",
  schema: "Describe every command for programs, or plan one call",
};
