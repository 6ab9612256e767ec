import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../../disk/lines.js";
import { type B2gError, dataError, getErrorMessage } from "../../domain/common/errors.js";
import { compareText, formatCount } from "../../domain/common/text.js";
import type { FetchContext, Work } from "../../service/fetching/ports.js";
import { parseWork } from "../formats/openalex-work.js";

/**
 * Whether a file in a source folder holds works. The data files of OpenAlex's snapshot end in plain `.gz`; its manifest
 * and CSV files are skipped.
 */
const isWorksFile = (name: string): boolean =>
  /\.(jsonl?|ndjson|gz)$/i.test(name) && !/(^|[\\/])(\.|manifest\.json$|workspace\.json$)|\.csv\.gz$/i.test(name);

const unusableSourceError = (path: string, why: string): B2gError =>
  dataError(
    `Cannot use ${path} as a source: ${why}. Name OpenAlex works in JSON Lines: a file, plain or gzip, or a folder of them.`,
  );

function listWorksFiles(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter(isWorksFile).sort(compareText);
    return names.map((name) => join(path, name)).filter((file) => statSync(file).isFile());
  } catch (cause) {
    throw unusableSourceError(
      path,
      (cause as NodeJS.ErrnoException).code === "ENOENT" ? "it does not exist" : getErrorMessage(cause),
    );
  }
}

/**
 * OpenAlex works in JSON Lines files on disk. Each scan streams the files again, so that they need not fit in memory.
 */
export class LocalWorks {
  private readonly files: string[];
  private lines: number | undefined;

  constructor(
    private readonly path: string,
    private readonly context: FetchContext,
  ) {
    this.files = listWorksFiles(path);
  }

  /**
   * Calls `visit` with each work. `mayMatch` is a quick test of a line's text: a line that fails it need not be parsed.
   */
  async scan(
    label: string,
    visit: (work: Work) => void,
    mayMatch: (line: string) => boolean = () => true,
  ): Promise<void> {
    const { signal, progress, warn } = this.context;
    const broken = { count: 0, first: "" };
    let [read, sawWork] = [0, false];
    for (const file of this.files) {
      let number = 0;
      for await (const lines of readLines(file)) {
        signal.throwIfAborted();
        for (const line of lines) {
          number++;
          const looksComplete = line.startsWith("{") && line.endsWith("}");
          if (line.trim() === "" || (sawWork && looksComplete && !mayMatch(line))) continue;
          const work = tryParseWork(line);
          if (work) visit(work);
          else if (broken.count++ === 0) broken.first = `${file}, line ${number}`;
          sawWork ||= work !== undefined;
        }
        read += lines.length;
        progress({ label, done: read, total: this.lines });
      }
    }
    this.lines = read;
    if (!sawWork) throw unusableSourceError(this.path, "it holds no OpenAlex works");
    if (broken.count > 0)
      warn(`Skipped ${formatCount(broken.count, "line")} with no OpenAlex work, first in ${broken.first}.`);
  }
}

function tryParseWork(line: string): Work | undefined {
  try {
    return parseWork(line) as Work | undefined;
  } catch {
    return undefined;
  }
}
