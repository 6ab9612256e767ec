import stringWidth from "string-width";
import { expect, test } from "vitest";
import { Terminal } from "../../src/cli/terminal.js";
import { loadTextLayout, plainLayout } from "../../src/cli/text-layout.js";

const FAMILY = "👨‍👩‍👧";
const HANGUL = "한글".normalize("NFD");

test.each([
  ["Café", 4],
  ["Café".normalize("NFD"), 4],
  ["泥炭", 4],
  [FAMILY, 2],
  [HANGUL, 4],
])("%s takes %i columns", async (text, columns) => {
  expect((await loadTextLayout(text)).measure(text)).toBe(columns);
});

test("every character that counts as plain takes one column", async () => {
  const wrong = [];
  for (let code = 0; code < 0x3100; code++) {
    const character = String.fromCharCode(code);
    if ((await loadTextLayout(character)) === plainLayout && stringWidth(character) !== 1) wrong.push(code);
  }
  expect(wrong).toEqual([]);
});

test("truncating keeps characters whole", async () => {
  const { truncate } = await loadTextLayout(FAMILY);
  expect(truncate(FAMILY.repeat(3), 4)).toBe(`${FAMILY}…`);
  expect(truncate("peat bog carbon", 10)).toBe("peat bog…");
});

test("wrapping breaks at spaces, and keeps a long word whole", async () => {
  const { wrap } = await loadTextLayout("泥");
  expect(wrap("see https://example.org/a for it", 8)).toEqual(["see", "https://example.org/a", "for it"]);
  expect(wrap("泥炭 湿地 の 炭素", 9)).toEqual(["泥炭 湿地", "の 炭素"]);
});

test("a table lines up wide text, and is coloured on request even in a pipe", async () => {
  const terminal = new Terminal(80, await loadTextLayout("泥"), true, "/", () => "");
  const rows = [
    ["泥炭", 1],
    ["fen", 1200],
  ];
  expect(terminal.table(["Title", "N"], rows)).toEqual([
    "\u001b[2mTitle      N\u001b[22m",
    "泥炭       1",
    "fen    1,200",
  ]);
});
