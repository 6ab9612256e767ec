import { fold } from "../../../domain/common/text.js";
import { parseWhere } from "../../../domain/query/filter/parse.js";
import type { LibraryReader } from "../../ports.js";

const MOST_WORDS = 12;

async function findWord({ papers }: LibraryReader, word: string): Promise<Set<number>> {
  const inText = await papers.keys({ text: word });
  const inYear = /^\d{4}$/.test(word) ? await papers.keys({ year: Number(word) }) : [];
  const name = fold(word);
  const inNames = name ? await papers.keys({ where: parseWhere(`author:"${name}" OR venue:"${name}"`).selection }) : [];
  return new Set([...inText, ...inYear, ...inNames]);
}

/**
 * Returns a test for the papers that a search names by id or DOI, or that have all its words in their text, authors,
 * venue or year. The search is not a `--where` expression, since `status:` would reveal other people's votes.
 */
export async function searchPapers(library: LibraryReader, search: string): Promise<(key: number) => boolean> {
  const words = search.split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  const [named] = await library.papers.locate([search.trim()]);
  const found: Set<number>[] = [];
  for (const word of words.slice(0, MOST_WORDS)) found.push(await findWord(library, word));
  return (key) => named.some((paper) => paper.key === key) || found.every((keys) => keys.has(key));
}
