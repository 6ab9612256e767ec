import type { Example } from "../search/ports.js";

/** Where `init --example` puts its works, within the workspace. */
export const EXAMPLE_WORKS = "example/works.jsonl";

/** The arguments of the search that starts the example's review. */
export const exampleSearch = async (example: Example): Promise<string[]> => [
  "seed",
  "--equation",
  await example.equation(),
];
