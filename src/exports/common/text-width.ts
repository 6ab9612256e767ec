/** Helvetica's character widths in ems, grouped and rounded up. Figures are laid out without access to the font. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ijl']/, 0.23],
  [/[ !,./:;I[\]ft]/, 0.28],
  [/[()r-]/, 0.34],
  [/[cksvxyzJ]/, 0.5],
  [/[mMW%@…]/, 0.95],
  [/[wA-Z&]/, 0.73],
  [/[ -~]/, 0.56],
  [/[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}]/u, 0.7],
];
const WIDE = 1.2;
const BOLD = 1.09;

/** Estimates the width of text in pixels at a font size. */
export function textWidth(text: string, size: number, bold: boolean): number {
  let ems = 0;
  for (const character of text) ems += WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? WIDE;
  return ems * size * (bold ? BOLD : 1);
}
