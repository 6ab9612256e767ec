import type { NameWords } from "./names.js";

// The commonest family names of China, Korea, Vietnam and India, in their usual romanisations.
export const COMMON_FAMILY_NAMES = new Set(
  `wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han feng
  deng cao peng zeng xiao tian dong pan yuan cai jiang yu du ye cheng wei su lu ding ren yao shen zhong cui tan fan
  liao shi jin jia xia fu fang zou xiong bai meng qin qiu hou yin xue yan duan lei tao chang chan wong hsu tsai
  kim lee park choi jung kang cho yoon jang lim shin kwon hong oh seo nguyen tran le pham kumar singh sharma gupta patel`.split(
    /\s+/,
  ),
);

/** Whether so many people have this name that two papers under it need not be one person's: `Wang, Y.` */
export const isCommonName = ({ family, given }: NameWords): boolean =>
  family.length === 1 && COMMON_FAMILY_NAMES.has(family[0]) && given.length === 1 && given[0].length === 1;
