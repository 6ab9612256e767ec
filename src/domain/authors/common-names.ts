// Decides which names so many people have that two papers under one of them need not be one person's.
import { countValues } from "../common/collections.js";
import type { Signature } from "./person.js";

// The commonest family names of China, Korea, Vietnam and India, in their usual romanisations.
export const COMMON_FAMILY_NAMES = new Set(
  `wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han feng
  deng cao peng zeng xiao tian dong pan yuan cai jiang yu du ye cheng wei su lu ding ren yao shen zhong cui tan fan
  liao shi jin jia xia fu fang zou xiong bai meng qin qiu hou yin xue yan duan lei tao chang chan wong hsu tsai
  kim lee park choi jung kang cho yoon jang lim shin kwon hong oh seo nguyen tran le pham kumar singh sharma gupta patel`.split(
    /\s+/,
  ),
);

/** Whether a name is a single initial with a family name that is common in any library, however small: `Wang, Y.` */
export const isCommonInitial = ({ key, short }: Signature): boolean =>
  key === short && COMMON_FAMILY_NAMES.has(short.slice(2));

/** A name is common if at least this many other people are expected to have it: a chance of about 1 in 50. */
const EXPECTED_NAMESAKES = 0.02;
/** A library with fewer names is counted as having this many, since one coincidence in a short list shows nothing. */
const FEWEST_NAMES = 1000;
const SUFFIX = / (?:jr|sr|jnr|iii|2nd|3rd|4th)$/;

/**
 * The common names among `keys`, which are the distinct `nameKey`s of all the people in a library. If 90 other people
 * are called Zhang, and 1 name in 500 has the given name Rui, then 0.18 other people called Rui Zhang are expected.
 * People with the same initial are not counted among the 90, since they may be this person in another spelling.
 */
export function findCommonNames(keys: readonly string[]): Set<string> {
  const names = keys.flatMap((key) => {
    const name = key.replace(SUFFIX, "");
    const space = name.lastIndexOf(" ");
    return space < 0 ? [] : { key, given: name.slice(0, space), family: name.slice(space + 1) };
  });
  const withGiven = countValues(names.map(({ given }) => given));
  const withFamily = countValues(names.map(({ family }) => family));
  const withInitial = countValues(names.map(({ given, family }) => given[0] + family));
  const common = names.filter(({ given, family }) => {
    const others = (withFamily.get(family) ?? 0) - (withInitial.get(given[0] + family) ?? 0);
    const share = ((withGiven.get(given) ?? 0) - 1) / Math.max(names.length, FEWEST_NAMES);
    return others * share >= EXPECTED_NAMESAKES;
  });
  return new Set(common.map(({ key }) => key));
}
