import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { dataError, getErrorMessage } from "../../domain/common/errors.js";
import { decode } from "./decode.js";

export function parseYaml(text: string, path: string): unknown {
  try {
    return parse(text, { logLevel: "error", merge: true });
  } catch (cause) {
    throw dataError(`${path} is not valid YAML: ${getErrorMessage(cause).split("\n")[0].replace(/:$/, "")}.`, {
      cause,
    });
  }
}

/** A YAML file's content, which the caller still has to validate. */
export async function readYaml(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch((cause) => {
    throw dataError(`Cannot read ${path} (${cause.code ?? getErrorMessage(cause)}). Check the path.`, { cause });
  });
  return parseYaml((await decode(bytes)).text, path);
}
