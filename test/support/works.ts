const url = (id) => `https://openalex.org/${id}`;

/** An invented OpenAlex work, `W<number>` with the DOI `10.5555/w<number>`. Other keys are copied as they are. */
export function work(number, { cites = [], authors = [], keywords = [], abstract, year = 2020, ...fields } = {}) {
  const index = Object.create(null);
  for (const [at, word] of (abstract?.split(" ") ?? []).entries()) index[word] = [...(index[word] ?? []), at];
  return {
    id: url(`W${number}`),
    doi: `https://doi.org/10.5555/w${number}`,
    title: `Fen study ${number}`,
    publication_year: year,
    publication_date: year && `${year}-06-01`,
    type: "article",
    language: "en",
    cited_by_count: 0,
    is_retracted: false,
    authorships: authors.map((author) => ({
      author: { id: url(`A${author}`), display_name: `Ada Author${author}` },
      institutions: [],
    })),
    keywords: keywords.map((display_name) => ({ display_name, score: 0.9 })),
    referenced_works: cites.map((cited) => url(`W${cited}`)),
    abstract_inverted_index: abstract ? index : null,
    ...fields,
  };
}

export const jsonLines = (works) => works.map((one) => `${JSON.stringify(one)}\n`).join("");

/** The whole numbers from `first` to `last`. */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
