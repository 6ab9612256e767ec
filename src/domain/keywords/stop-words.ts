const BY_LANGUAGE = {
  en:
    "a about after all also among an and any are as at be been before being between both but by can could did do does " +
    "during each for from had has have how however if in into is it its may more most no not of on only or other our " +
    "over should such than that the their them then there these they this those through to under upon us using via " +
    "was we were what when where whether which while who why will with within without would",
  es: "al como con de del desde el en entre es esta este la las lo los mas para por que se sin sobre su sus un una y",
  pt: "ao aos com da das dos e em foi na nas nos o os pela pelo por um uma",
  fr: "au aux avec ce ces dans des du est et le les ou par pour qui sont sur une",
  de: "auf aus bei das dem den der die ein eine einer fur im ist mit sich und von zu zum zur",
};

/** Function words of five languages, which say nothing about a paper's subject. Written as `fold` returns them. */
export const STOP_WORDS: ReadonlySet<string> = new Set(Object.values(BY_LANGUAGE).join(" ").split(" "));
