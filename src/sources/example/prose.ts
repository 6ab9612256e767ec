import type { Random } from "../../domain/common/random.js";
import { PLACES, type Theme } from "./themes.js";

export type Study = { theme: Theme; topic: number; factor: string; factorRank: number };
type Words = { subject: string; topic: string; factor: string; place: string };

export const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)];

export const capitalise = (text: string): string => text[0].toUpperCase() + text.slice(1);

// There are more title patterns than topics or factors, so two studies of the same topic or the same factor never get
// the same pattern.
const TITLES: ((words: Words) => string)[] = [
  (w) => `${w.factor} predicts ${w.topic} in ${w.subject}`,
  (w) => `Does ${w.factor} alter ${w.topic}? Evidence from ${w.subject}`,
  (w) => `${w.topic} among the ${w.subject} of ${w.place}: the role of ${w.factor}`,
  (w) => `A simple model of ${w.topic} and ${w.factor} for ${w.subject}`,
  (w) => `${w.subject} adjust their ${w.topic} to ${w.factor}`,
  (w) => `Ten years of ${w.topic} at ${w.place}: ${w.subject} and ${w.factor}`,
  (w) => `How ${w.factor} shapes ${w.topic} in young ${w.subject}`,
  (w) => `No effect of ${w.factor} on the ${w.topic} of ${w.subject}`,
  (w) => `${w.topic} revisited: ${w.subject}, ${w.factor} and a surprise`,
  (w) => `Measuring ${w.topic} in wild ${w.subject} despite ${w.factor}`,
  (w) => `${w.factor} and ${w.topic}: a field trial with ${w.subject} near ${w.place}`,
];

const METHODS = [
  "from a hide disguised as a wardrobe",
  "with notebooks and a long ladder",
  "with the help of retired lighthouse keepers",
  "in a randomised trial, with biscuits for both groups",
  "by balloon",
];

const CLOSINGS = [
  "Keepers should take note.",
  "The old almanacs were right after all.",
  "A larger study is needed, and a longer ladder.",
  "The mechanism remains a mystery.",
];

/** The index in `TITLES` of "No effect of…", whose abstract must report no change. */
const NULL_RESULT = 7;

/** Writes the title and abstract of an invented study. */
export function describeStudy(study: Study, random: Random): { title: string; abstract: string } {
  const { theme, factor } = study;
  const words = { subject: theme.subject, topic: theme.topics[study.topic], factor, place: pick(PLACES, random) };
  const pattern = (study.topic + 3 * study.factorRank) % TITLES.length;
  const change = `${pick(["rose", "fell"], random)} by ${5 + Math.floor(random() * 60)}%`;
  const abstract = [
    pick(theme.background, random),
    `We asked whether ${words.topic} depends on ${factor}.`,
    `We followed ${12 + Math.floor(random() * 200)} ${words.subject} at ${words.place}, ${pick(METHODS, random)}.`,
    `${capitalise(words.topic)} ${pattern === NULL_RESULT ? "did not change" : change} with ${factor}.`,
    pick(CLOSINGS, random),
  ];
  return { title: capitalise(TITLES[pattern](words)), abstract: abstract.join(" ") };
}

export const REVIEW_TITLES: ((theme: Theme) => string)[] = [
  ({ subject, topics }) => `${capitalise(subject)} by moonlight: a systematic review of ${topics[0]}`,
  ({ subject, topics }) => `From ${topics[1]} to ${topics[2]}: what we know about ${subject}`,
];

/** Writes the title of a work that belongs to two themes. */
export const writeBridgeTitle = (one: Theme, other: Theme, turn: number): string =>
  turn % 2 === 0
    ? `When ${one.subject} meet ${other.subject}: ${one.topics[3]} under the full moon`
    : `Lessons from ${other.subject} for ${one.topics[4]} in ${one.subject}`;
