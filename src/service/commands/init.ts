import * as z from "zod";
import { usageError } from "../../domain/errors.js";
import { defineChange, WRITES } from "../command.js";
import type { Context } from "../context.js";
import { text, toggle } from "../flags.js";
import type { Manifest } from "../ports/workspace.js";

const EXAMPLE_WORKS = "example/works.jsonl";

const input = z.object({
  target: text("TARGET", "The workspace's folder").default(".").meta({ positional: true, value: "TARGET" }),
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
  next_command: z.string(),
});

type Plan = { data: z.output<typeof output>; files: Record<string, string> };

async function plan({ target, name, example }: z.output<typeof input>, context: Context): Promise<Plan> {
  const { host, workspaces } = context.ports;
  const root = host.resolvePath(target);
  if ((await workspaces.inspect(root)) === "workspace") {
    throw usageError(`${root} is already a workspace. Use it, or name another folder.`, {
      fix: ["status", "--workspace", root],
    });
  }
  const fiction = example ? await context.ports.example.generate() : undefined;
  const manifest: Manifest = {
    name: name ?? host.baseName(root),
    created_at: host.now().toISOString(),
    bib2graph_version: host.version,
    schema_version: "1",
    ...(fiction && { default_source: EXAMPLE_WORKS }),
  };
  const there = root === host.directory ? [] : ["--workspace", root];
  const next = fiction ? ["seed", "--equation", fiction.equation, ...there] : ["seed", "--help"];
  return {
    files: fiction ? { [EXAMPLE_WORKS]: fiction.works } : {},
    data: {
      workspace_dir: root,
      library_path: host.resolvePath(root, "library.duckdb"),
      manifest,
      next_command: context.commandLine(...next),
    },
  };
}

export default defineChange({
  name: "init",
  summary: "Create a workspace",
  details: "A workspace is a folder that holds one review: its library, networks, exports and snapshots.",
  examples: ["b2g init my-review", "b2g init tour --example"],
  input,
  output,
  effects: { ...WRITES, idempotent: false },
  needsWorkspace: () => false,
  preview: async (flags, context) => (await plan(flags, context)).data,
  compute: plan,
  lock: (_, context, { data, files }) => context.ports.workspaces.create(data.workspace_dir, data.manifest, files),
  execute: async (_, _context, _commit, { data }) => data,
});
