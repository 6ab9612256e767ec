import type { InputFiles } from "../pipeline/ports.js";

/** Where `init --example` puts its works, within the workspace. */
export const EXAMPLE_WORKS = "example/works.jsonl";

/** The arguments of the `seed` command that starts the example review. */
export const listExampleSeedArguments = async (inputFiles: InputFiles): Promise<string[]> => [
  "seed",
  "--equation",
  await inputFiles.readExampleEquation(),
];
