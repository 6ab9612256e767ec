import { groupBy } from "../../domain/common/collections.js";
import { type Random, seededRandom, shuffle } from "../../domain/common/random.js";
import { chooseAuthors, inventLabs, type Person } from "./people.js";
import { capitalise, describeStudy, pick, REVIEW_TITLES, writeBridgeTitle } from "./prose.js";
import { MOON_FACTORS, OFF_TOPIC, THEMES, type Theme } from "./themes.js";

/**
 * The example's search. It finds about a third of the works, in every theme. Citation chaining finds most of the rest.
 */
export const EXAMPLE_EQUATION = 'moonlight OR "full moon"';

const SEED = 1865;
const FIRST_YEAR = 2006;
const LAST_YEAR = 2025;
/** The example's ids start far above the real OpenAlex ids, so that the two cannot collide. */
const FIRST_NUMBER = 999_000_000_001;

/** A classic is an early, much cited work. A bridge belongs to two themes. */
type Role = "classic" | "study" | "review" | "bridge" | "off-topic";
type PlannedWork = { role: Role; themes: Theme[]; title: string; abstract: string; keywords: string[]; year: number };
type Work = PlannedWork & { authors: Person[]; venue: string; cites: number[]; citations: number };

const REFERENCE_COUNTS: Record<Role, number> = { classic: 1, study: 10, review: 24, bridge: 14, "off-topic": 0 };

/** Picks a year from `first` on. Later years are likelier, as in a growing field. */
const pickYear = (first: number, random: Random): number =>
  first + Math.floor(Math.sqrt(random()) * (LAST_YEAR - first + 1));

function planThemeWorks(theme: Theme, rank: number, random: Random): PlannedWork[] {
  const { subject, topics, background } = theme;
  const shared = { themes: [theme], keywords: [subject, ...topics.slice(0, 2)] };
  const questions = [...MOON_FACTORS, ...theme.factors].flatMap((factor, factorRank) =>
    topics.map((_, topic) => ({ theme, topic, factor, factorRank })),
  );
  const studies = shuffle(questions, random)
    .slice(0, theme.size)
    .map((study): PlannedWork => {
      const factor = study.factor.replace(/^(the|reflected) /, "");
      const keywords = [subject, topics[study.topic], factor];
      const year = pickYear(FIRST_YEAR + rank, random);
      return { ...shared, role: "study", ...describeStudy(study, random), keywords, year };
    });
  const classics = theme.classics.map((title, at): PlannedWork => {
    const abstract = `${background[at]} This essay sets out the first account of their ${topics[at]}.`;
    return { ...shared, role: "classic", title, abstract, year: FIRST_YEAR - 8 + rank + 3 * at };
  });
  const reviews = REVIEW_TITLES.map((writeTitle, at): PlannedWork => {
    const abstract = `${background[2 - at]} We review the studies of ${topics.slice(at, at + 4).join(", ")} and more.`;
    return { ...shared, role: "review", title: writeTitle(theme), abstract, year: pickYear(LAST_YEAR - 5, random) };
  });
  const bridges = [1, 2].map((step): PlannedWork => {
    const other = THEMES[(rank + step) % THEMES.length];
    return {
      role: "bridge",
      themes: [theme, other],
      title: writeBridgeTitle(theme, other, step),
      abstract: `${pick(background, random)} ${pick(other.background, random)} We study the two side by side.`,
      keywords: [subject, other.subject, topics[5 - step]],
      year: pickYear(LAST_YEAR - 8, random),
    };
  });
  return [...classics, ...studies, ...reviews, ...bridges];
}

const planOffTopicWork = (title: string, random: Random): PlannedWork => ({
  role: "off-topic",
  themes: [],
  title,
  abstract: "This note concerns trade and the arts in the Wandering Isles. No wildlife was observed.",
  keywords: ["island life"],
  year: pickYear(FIRST_YEAR, random),
});

/**
 * The relative chance that `citing` cites `cited`. It is highest within a theme, and there for classics, much cited
 * works and works on the same topic.
 */
function weighCitation(cited: Work, citing: PlannedWork): number {
  if (cited.year >= citing.year || cited.role === "off-topic") return 0;
  const weight = (cited.role === "classic" ? 8 : 1) + cited.citations / 4;
  if (!citing.themes.includes(cited.themes[0])) return weight * 0.004;
  return weight * (cited.keywords[1] === citing.keywords[1] ? 5 : 1);
}

/** Weighted sampling without replacement (Efraimidis and Spirakis 2006, doi:10.1016/j.ipl.2005.11.003). */
function chooseReferences(planned: PlannedWork, earlier: Work[], random: Random): number[] {
  const ownTheme = earlier.filter((work) => work.year < planned.year && planned.themes.includes(work.themes[0]));
  const count = Math.min(ownTheme.length, Math.round(REFERENCE_COUNTS[planned.role] * (0.6 + 0.8 * random())));
  return earlier
    .map((work, at) => ({ at, sortKey: -Math.log(1 - random()) / weighCitation(work, planned) }))
    .filter(({ sortKey }) => Number.isFinite(sortKey))
    .sort((a, b) => a.sortKey - b.sortKey)
    .slice(0, count)
    .map(({ at }) => at)
    .sort((a, b) => a - b);
}

const formatOpenAlexUrl = (letter: string, number: number): string =>
  `https://openalex.org/${letter}${FIRST_NUMBER + number}`;

function buildInvertedIndex(text: string): Record<string, number[]> {
  const words = text.split(" ");
  return Object.fromEntries(groupBy(words.keys(), (at) => words[at]));
}

function toOpenAlexWork(work: Work, number: number, retracted: boolean): object {
  return {
    id: formatOpenAlexUrl("W", number),
    doi: `https://doi.org/10.5555/isles.${work.year}.${number + 1}`,
    title: work.title,
    publication_year: work.year,
    publication_date: `${work.year}-${String(1 + (number % 12)).padStart(2, "0")}-15`,
    language: "en",
    type: work.role === "review" ? "review" : "article",
    cited_by_count: work.citations,
    is_retracted: retracted,
    primary_location: { source: { display_name: work.venue } },
    biblio: {
      volume: String(work.year - 1990),
      first_page: String(10 * number + 1),
      last_page: String(10 * number + 9),
    },
    authorships: work.authors.map(({ number, name, institution }) => ({
      author: { id: formatOpenAlexUrl("A", number), display_name: name },
      institutions: [{ id: formatOpenAlexUrl("I", institution.number), display_name: institution.name }],
    })),
    keywords: work.keywords.map((keyword) => ({ display_name: capitalise(keyword), score: 0.8 })),
    referenced_works: work.cites.map((cited) => formatOpenAlexUrl("W", cited)),
    referenced_works_count: work.cites.length,
    abstract_inverted_index: buildInvertedIndex(work.abstract),
  };
}

/**
 * Generates the works of the example review, oldest first, in OpenAlex's JSON format. The result is always the same.
 */
export function exampleWorks(): object[] {
  const random = seededRandom(SEED);
  const labs = inventLabs(random);
  const plannedWorks = [
    ...THEMES.flatMap((theme, rank) => planThemeWorks(theme, rank, random)),
    ...OFF_TOPIC.map((title) => planOffTopicWork(title, random)),
  ].sort((a, b) => a.year - b.year);

  const works: Work[] = [];
  for (const planned of plannedWorks) {
    const cites = chooseReferences(planned, works, random);
    for (const cited of cites) works[cited].citations += 1;
    const venue = pick(planned.themes[0]?.venues ?? ["The Wandering Isles Miscellany"], random);
    works.push({ ...planned, authors: chooseAuthors(labs, planned.themes, random), venue, cites, citations: 0 });
  }
  const retracted = works.findLast((work) => work.title.startsWith("Moonlight predicts"));
  return works.map((work, number) => toOpenAlexWork(work, number, work === retracted));
}
