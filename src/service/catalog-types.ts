import type { Effects } from "./command.js";

export type JsonSchema = { [keyword: string]: unknown };

export type Flag = {
  /** `--max-results`, or `CSV` for an argument. */
  name: string;
  /** Its key in the input. */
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

/** The declarations as plain data. */
export type Catalog = { commands: CommandEntry[]; envelope: JsonSchema };
