import { type Random, shuffled } from "../../domain/common/random.js";
import { pick } from "./prose.js";
import { GIVEN_NAMES, SURNAME_ENDS, SURNAME_STARTS, THEMES, type Theme } from "./themes.js";

export type Person = { number: number; name: string; institution: { number: number; name: string } };
/** The people of one institution, its head first. */
type Lab = Person[];
export type Labs = Map<Theme, Lab[]>;

const LAB_SIZE = 6;

export function inventLabs(random: Random): Labs {
  const surnames = shuffled(
    SURNAME_STARTS.flatMap((start) => SURNAME_ENDS.map((end) => start + end)),
    random,
  );
  let institutions = 0;
  const inventLab = (name: string): Lab => {
    const institution = { number: institutions++, name };
    return Array.from({ length: LAB_SIZE }, (_, seat) => {
      const number = institution.number * LAB_SIZE + seat;
      return { number, name: `${pick(GIVEN_NAMES, random)} ${surnames[number]}`, institution };
    });
  };
  return new Map(THEMES.map((theme) => [theme, theme.institutions.map(inventLab)]));
}

/** A few people of one lab and usually its head; now and then a guest; and someone from each further theme. */
export function chooseAuthors(labs: Labs, themes: Theme[], random: Random): Person[] {
  const labOf = (theme: Theme): Lab => pick(labs.get(theme) ?? [], random);
  const [head, ...members] = labOf(themes[0] ?? pick(THEMES, random));
  const authors = shuffled(members, random).slice(0, 1 + Math.floor(random() * 3));
  if (themes.length > 0 && random() < 0.35) authors.push(pick(labOf(themes[0]), random));
  for (const theme of themes.slice(1)) authors.push(labOf(theme)[0]);
  if (random() < 0.7) authors.push(head);
  return [...new Set(authors)];
}
