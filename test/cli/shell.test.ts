import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { detectShell, quoteWord } from "../../src/cli/shell.js";

const WORDS = [
  ...["W1", "", "a b", "it's", "O’Neil", '"reed bed" AND pea*', 'say "fen"', '"fen"', "“fen”", "$HOME `id` $(id)"],
  ...["50% of %PATH%", "a&b|c>d;e", "a,b", "@ana", "=x", "~", "#1", "{a,b}", "[x]?", "C:\\My Reviews\\fen", 'a\\"b'],
];
const ECHO = ["-p", "JSON.stringify(process.argv.slice(1))", "--"];
const line = (shell) => [process.execPath, ...ECHO, ...WORDS].map((word) => quoteWord(word, shell)).join(" ");

test.skipIf(process.platform === "win32")("sh passes every word on unchanged", () => {
  expect(JSON.parse(execFileSync("sh", ["-c", line("posix")]))).toEqual(WORDS);
});

// B2G_TEST_PWSH names PowerShell 7's binary. Its legacy mode passes arguments as Windows PowerShell does.
test.runIf(process.env.B2G_TEST_PWSH).each([
  ["pwsh", "Standard", WORDS],
  ["powershell", "Legacy", WORDS.filter(Boolean)],
])("%s passes every word on unchanged", (shell, mode, expected) => {
  const script = `$PSNativeCommandArgumentPassing = '${mode}'; & ${line(shell)}`;
  const env = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  expect(JSON.parse(execFileSync(process.env.B2G_TEST_PWSH, ["-NoProfile", "-Command", script], { env }))).toEqual(
    expected,
  );
});

test.each([
  // The word, then its form for cmd.exe, Windows PowerShell and PowerShell 7.
  ["C:\\fen\\a.ris", "C:\\fen\\a.ris", "C:\\fen\\a.ris", "C:\\fen\\a.ris"],
  ["C:\\Ana's R&D", `"C:\\Ana's R&D"`, `"C:\\Ana's R&D"`, `"C:\\Ana's R&D"`],
  ["@ana", '"@ana"', '"@ana"', '"@ana"'],
  ["it's $5", `"it's $5"`, "'it''s $5'", "'it''s $5'"],
  ['"reed bed" fen', '"""reed bed"" fen"', `'""reed bed"" fen'`, `'"reed bed" fen'`],
  ["a\\%B%", '"a\\\\"^%"B"^%""', "'a\\%B%'", "'a\\%B%'"],
])("%s is quoted for each Windows shell", (word, ...expected) => {
  expect(["cmd", "powershell", "pwsh"].map((shell) => quoteWord(word, shell))).toEqual(expected);
});

test.each([
  ["posix", "linux", { PROMPT: "%~" }],
  ["posix", "win32", { MSYSTEM: "MINGW64", PROMPT: "$P$G" }],
  ["cmd", "win32", { PROMPT: "$P$G" }],
  ["powershell", "win32", { PSModulePath: "C:\\Program Files\\WindowsPowerShell\\Modules" }],
  ["pwsh", "win32", { PSModulePath: "C:\\Program Files\\PowerShell\\Modules" }],
])("the shell is %s on %s with %j", (shell, platform, env) => {
  expect(detectShell(env, platform)).toBe(shell);
});
