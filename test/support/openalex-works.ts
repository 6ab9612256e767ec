const url = (number) => `https://openalex.org/W${number}`;

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** An invented OpenAlex work, `W<number>`. `cites` takes numbers; any other key is set as it is. */
export function work(number, { cites = [], year = 2020, abstract, doi = `10.5555/w${number}`, ...rest } = {}) {
  const index = Object.create(null);
  for (const [at, word] of (abstract?.split(" ") ?? []).entries()) index[word] = [...(index[word] ?? []), at];
  return {
    id: url(number),
    doi: doi && `https://doi.org/${doi}`,
    title: `Moss survey ${number}`,
    publication_year: year,
    publication_date: `${year}-06-15`,
    type: "article",
    language: "en",
    authorships: [{ author: { id: `https://openalex.org/A${number}`, display_name: `Petra Orlu${number}` } }],
    cited_by_count: 0,
    referenced_works: cites.map(url),
    abstract_inverted_index: abstract ? index : null,
    ...rest,
  };
}

export const jsonLines = (works) => works.map((one) => `${JSON.stringify(one)}\n`).join("");
