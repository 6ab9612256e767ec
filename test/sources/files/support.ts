import { readRecordFiles } from "../../../src/sources/files/read.js";
import { put, scratch } from "../../support/folders.js";

export const readPaths = (...paths) =>
  readRecordFiles(paths, { signal: new AbortController().signal, onProgress() {} });

/** Reads `content` as a file whose name says nothing. `faults` are the warnings that give a line. */
export async function readContent(content, folder = scratch()) {
  const { files, warnings } = await readPaths(put(folder, "export.txt", content));
  const [{ records, ...file }] = files;
  return {
    ...file,
    records: records.map(({ record }) => record),
    indexes: records.map(({ index }) => index),
    warnings,
    faults: warnings.filter((warning) => /, (?:line|row|record) \d+/.test(warning)),
  };
}

export const names = (record) => record.authors.map(({ name }) => name);
