// The workload: fictional OpenAlex works, each assigned to a research field. A work draws about 85% of its references,
// authors and keywords from its own field. Popularity is heavy-tailed, as in real citation data: a few classics are
// cited by several percent of the works, and most cited works only once.

const SYLLABLES = "ba ce di fo gu ha ke li mo nu pa re si to vu wa xe yo za lo".split(" ");
const COUNTRIES = ["US", "CN", "GB", "DE", "BR", "IN", "ES", "CO"];

export const word = (n) => (n < 20 ? SYLLABLES[n] : word(Math.floor(n / 20)) + SYLLABLES[n % 20]);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
const url = (id) => `https://openalex.org/${id}`;

/** A seeded random number generator (Mulberry32). */
function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function* fictionalWorks(count, seed = 1) {
  const random = seededRandom(seed);
  const fields = Math.max(6, Math.round(Math.sqrt(count) / 8));
  const perField = Math.ceil(count / fields);
  const below = (n) => Math.floor(random() * n);
  const popular = (n, skew) => Math.floor(n * random() ** skew);
  const distinct = (n, draw) => [...new Set(Array.from({ length: n }, draw))];
  const near = (field) => (random() < 0.85 ? field : below(fields));
  const term = (field) => word(400 + (random() < 0.5 ? popular(3000, 3) : 3000 + near(field) * 400 + popular(400, 2)));

  function reference(index, field) {
    const from = near(field);
    const earlier = Math.floor(index / fields);
    if (earlier > 0 && random() < 0.2) return url(`W${1e9 + popular(earlier, 2) * fields + from}`);
    if (random() < 0.004) return url(`W${3e9 + popular(50, 2)}`);
    return url(`W${2e9 + popular(perField * 30, 2.2) * fields + from}`);
  }

  function authorship(author) {
    const institution = ((author * 2654435761) >>> 0) % Math.max(20, Math.round(count / 12));
    const country = COUNTRIES[institution % COUNTRIES.length];
    const name = `${capital(word(20 + (author % 380)))} ${capital(word(8000 + author))}`;
    const university = `University of ${capital(word(9000 + institution))}`;
    return {
      author: { id: url(`A${5e9 + author}`), display_name: name, orcid: null },
      institutions: [{ id: url(`I${1e8 + institution}`), display_name: university, ror: null, country_code: country }],
      countries: [country],
    };
  }

  const keyword = (k) => ({
    id: url(`keywords/${word(20000 + k)}`),
    display_name: capital(word(20000 + k)),
    score: 0.5,
  });

  for (let index = 0; index < count; index++) {
    const field = index % fields;
    const year = 1996 + Math.floor(30 * Math.sqrt(index / count));
    const title = capital(Array.from({ length: 6 + below(7) }, () => term(field)).join(" "));
    const abstract = {};
    for (let at = 0; at < 150; at++) {
      const next = term(field);
      abstract[next] ??= [];
      abstract[next].push(at);
    }
    const references = random() < 0.05 ? [] : distinct(10 + below(35) + below(35), () => reference(index, field));
    const venue = near(field) * 12 + popular(12, 2);
    yield {
      id: url(`W${1e9 + index}`),
      doi: random() < 0.92 ? `https://doi.org/10.5555/fiction.${index}` : null,
      title,
      display_name: title,
      publication_year: year,
      publication_date: `${year}-${String(1 + below(12)).padStart(2, "0")}-15`,
      language: random() < 0.95 ? "en" : "es",
      type: random() < 0.9 ? "article" : "review",
      cited_by_count: Math.floor(2000 * random() ** 12),
      is_retracted: false,
      primary_location: {
        source: { id: url(`S${1e8 + venue}`), display_name: `Journal of ${capital(word(7000 + venue))}` },
      },
      primary_topic: { id: url(`T${10000 + field}`), display_name: `Field ${capital(word(500 + field))}` },
      authorships: distinct(1 + below(4) + below(4), () => popular(perField * 2, 1.8) * fields + near(field)).map(
        authorship,
      ),
      keywords: distinct(
        3 + below(5),
        () => popular(Math.ceil(20 * Math.sqrt(perField)), 2.5) * fields + near(field),
      ).map(keyword),
      referenced_works: references,
      referenced_works_count: references.length,
      abstract_inverted_index: abstract,
    };
  }
}

/** Every work also cites one and the same work. */
export function* withHub(works) {
  for (const work of works) yield { ...work, referenced_works: [...work.referenced_works, url("W4000000000")] };
}

/** The first work has `count` authors. */
export function* withManyAuthors([first, ...rest], count) {
  const authorships = Array.from({ length: count }, (_, at) => ({
    author: { id: url(`A${6e9 + at}`), display_name: `Ada ${capital(word(8000 + at))}` },
    institutions: [],
  }));
  yield* [{ ...first, authorships }, ...rest];
}
