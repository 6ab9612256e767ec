import { type Random, shuffle } from "../../domain/common/random.js";
import { pick } from "./prose.js";
import { GIVEN_NAMES, SURNAME_ENDS, SURNAME_STARTS, THEMES, type Theme } from "./themes.js";

export type Person = { number: number; name: string; institution: { number: number; name: string } };
/** The people of one institution, its head first. */
type Lab = Person[];
export type Labs = Map<Theme, Lab[]>;

const LAB_SIZE = 6;

/** Invents a research group for each institution of each theme. No two people share a surname. */
export function inventLabs(random: Random): Labs {
  const surnames = shuffle(
    SURNAME_STARTS.flatMap((start) => SURNAME_ENDS.map((end) => start + end)),
    random,
  );
  let institutions = 0;
  const inventLab = (name: string): Lab => {
    const institution = { number: institutions++, name };
    return Array.from({ length: LAB_SIZE }, (_, index) => {
      const number = institution.number * LAB_SIZE + index;
      return { number, name: `${pick(GIVEN_NAMES, random)} ${surnames[number]}`, institution };
    });
  };
  return new Map(THEMES.map((theme) => [theme, theme.institutions.map(inventLab)]));
}

/**
 * Chooses a work's authors: one to three members of a lab, usually its head, sometimes a guest from a lab of the same
 * theme, and the head of a lab from each of the work's other themes.
 */
export function chooseAuthors(labs: Labs, themes: Theme[], random: Random): Person[] {
  const pickLab = (theme: Theme): Lab => pick(labs.get(theme) ?? [], random);
  const [head, ...members] = pickLab(themes[0] ?? pick(THEMES, random));
  const authors = shuffle(members, random).slice(0, 1 + Math.floor(random() * 3));
  if (themes.length > 0 && random() < 0.35) authors.push(pick(pickLab(themes[0]), random));
  for (const theme of themes.slice(1)) authors.push(pickLab(theme)[0]);
  if (random() < 0.7) authors.push(head);
  return [...new Set(authors)];
}
