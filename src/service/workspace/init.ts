import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { text, toggle } from "../pipeline/flags.js";
import type { Manifest, PythonWorkspace } from "../ports.js";
import { adopt, adoption, previewAdoption } from "../python/adopt.js";
import { EXAMPLE_WORKS, listExampleSeedArguments } from "./example.js";

const input = z.object({
  target: text("TARGET", "The workspace's folder; by default --workspace, else the current one")
    .optional()
    .meta({ positional: true }),
  name: text("NAME", "The review's name; by default, the folder's").optional(),
  example: toggle("Add a small fictional set of works and search that, so that the whole cycle runs offline"),
});

const output = z.object({
  workspace_dir: z.string(),
  library_path: z.string(),
  manifest: z.object({
    name: z.string(),
    created_at: z.string(),
    bib2graph_version: z.string(),
    schema_version: z.string(),
    default_source: z.string().optional(),
  }),
  adopted: adoption.optional(),
  next_command: z.string(),
});

type Plan = { data: z.output<typeof output>; files: Record<string, string>; python?: PythonWorkspace };

/** Checks the target folder and prepares the manifest, the example's files or the Python workspace to adopt. */
async function plan({ target, name, example }: z.output<typeof input>, context: Context): Promise<Plan> {
  const { host, inputFiles, workspaces } = context.ports;
  const root = host.resolvePath(target ?? context.namedWorkspace ?? ".");
  const content = await workspaces.inspect(root);
  if (content === "workspace") {
    throw usageError(`${root} is already a workspace. Use it, or name another folder.`, {
      fix: ["status", "--workspace", root],
    });
  }
  if (content === "python-workspace" && example) {
    throw usageError(`${root} holds a review of the Python bib2graph. Give --example a folder of its own.`);
  }
  const python = content === "python-workspace" ? await context.ports.python.readWorkspace(root) : undefined;
  const found = python && (await workspaces.find(root, { preview: true, warn: (message) => context.warn(message) }));
  const former = found && "manifest" in found ? found.manifest : undefined;
  const manifest: Manifest = {
    name: name ?? former?.name ?? host.baseName(root),
    created_at: former?.created_at ?? host.now().toISOString(),
    bib2graph_version: host.version,
    schema_version: "1",
    ...(example && { default_source: EXAMPLE_WORKS }),
  };
  const workspaceFlag = root === host.directory ? [] : ["--workspace", root];
  const next = example ? [...(await listExampleSeedArguments(inputFiles)), ...workspaceFlag] : ["seed", "--help"];
  return {
    files: example ? { [EXAMPLE_WORKS]: await inputFiles.readExampleWorks() } : {},
    python,
    data: {
      workspace_dir: root,
      library_path: host.resolvePath(root, "library.duckdb"),
      manifest,
      adopted: python && previewAdoption(python),
      next_command: context.commandLine(...(python ? ["status", ...workspaceFlag] : next)),
    },
  };
}

export default defineChange({
  name: "init",
  summary: "Create a workspace",
  details:
    "A workspace is a folder that holds one review: its library, networks, exports and snapshots. " +
    "In a workspace of the Python bib2graph, it adopts the papers, decisions and state, and keeps the old database as a backup.",
  examples: ["b2g init my-review", "b2g init tour --example"],
  input,
  output,
  effects: { ...WRITES, idempotent: false },
  setsCycle: "Takes the state and round of a workspace of the Python bib2graph, if it adopts one.",
  needsWorkspace: () => false,
  preview: async (flags, context) => (await plan(flags, context)).data,
  compute: plan,
  lock: (_, context, { data, files, python }) =>
    python?.adopt(data.manifest) ?? context.ports.workspaces.create(data.workspace_dir, data.manifest, files),
  execute: async (_, context, commit, { data, python }) =>
    python ? { ...data, adopted: await adopt(context, commit, python) } : data,
});
