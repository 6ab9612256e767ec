import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../../disk/lines.js";
import { type B2gError, dataError, messageOf } from "../../domain/common/errors.js";
import { compareText, counted } from "../../domain/common/text.js";
import type { FetchContext, Work } from "../../service/fetching/ports.js";
import { parseWork } from "../formats/openalex-work.js";

/** The snapshot's parts end in plain `.gz`, and have a manifest and CSV ledgers beside them. */
const isWorksFile = (name: string): boolean =>
  /\.(jsonl?|ndjson|gz)$/i.test(name) && !/(^|[\\/])(\.|manifest\.json$|workspace\.json$)|\.csv\.gz$/i.test(name);

const unusable = (path: string, why: string): B2gError =>
  dataError(
    `Cannot use ${path} as a source: ${why}. Name OpenAlex works in JSON Lines: a file, plain or gzip, or a folder of them.`,
  );

function filesOf(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter(isWorksFile).sort(compareText);
    return names.map((name) => join(path, name)).filter((file) => statSync(file).isFile());
  } catch (cause) {
    throw unusable(path, (cause as NodeJS.ErrnoException).code === "ENOENT" ? "it does not exist" : messageOf(cause));
  }
}

/** Works on disk, streamed anew for each question. */
export class LocalWorks {
  private readonly files: string[];
  private lines: number | undefined;

  constructor(
    private readonly path: string,
    private readonly surroundings: FetchContext,
  ) {
    this.files = filesOf(path);
  }

  /** `mayMatter` sees a line's text, and spares the parsing of those that cannot. */
  async scan(
    label: string,
    visit: (work: Work) => void,
    mayMatter: (line: string) => boolean = () => true,
  ): Promise<void> {
    const { signal, progress, warn } = this.surroundings;
    const broken = { count: 0, first: "" };
    let [read, sawWork] = [0, false];
    for (const file of this.files) {
      let number = 0;
      for await (const lines of readLines(file)) {
        signal.throwIfAborted();
        for (const line of lines) {
          number++;
          const looksWhole = line.startsWith("{") && line.endsWith("}");
          if (line.trim() === "" || (sawWork && looksWhole && !mayMatter(line))) continue;
          const work = workOn(line);
          if (work) visit(work);
          else if (broken.count++ === 0) broken.first = `${file}, line ${number}`;
          sawWork ||= work !== undefined;
        }
        read += lines.length;
        progress({ label, done: read, total: this.lines });
      }
    }
    this.lines = read;
    if (!sawWork) throw unusable(this.path, "it holds no OpenAlex works");
    if (broken.count > 0)
      warn(`Skipped ${counted(broken.count, "line")} with no OpenAlex work, first in ${broken.first}.`);
  }
}

function workOn(line: string): Work | undefined {
  try {
    return parseWork(line) as Work | undefined;
  } catch {
    return undefined;
  }
}
