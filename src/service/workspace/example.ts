import type { Example } from "../search/ports.js";

/** Where `init --example` puts its works, within the workspace. */
export const EXAMPLE_WORKS = "example/works.jsonl";

/** The arguments of the `seed` command that starts the example review. */
export const exampleSeedArguments = async (example: Example): Promise<string[]> => [
  "seed",
  "--equation",
  await example.equation(),
];
