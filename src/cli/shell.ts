// Quotes the words of a printed command, so that the user's shell passes them on unchanged.

/** `powershell` is Windows PowerShell 5.1, and `pwsh` is PowerShell 7. */
export type Shell = "posix" | "cmd" | "powershell" | "pwsh";

/** Tells the shell from the variables that each sets for the programs that it starts. */
export function detectShell(env: Record<string, string | undefined>, platform: string): Shell {
  // Git Bash and Cygwin are POSIX shells on Windows.
  if (platform !== "win32" || env.MSYSTEM || env.SHELL?.startsWith("/")) return "posix";
  if (env.PROMPT) return "cmd";
  return /\\PowerShell\\Modules/i.test(env.PSModulePath ?? env.PSMODULEPATH ?? "") ? "pwsh" : "powershell";
}

const quoteForPosix = (word: string): string =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;

/** A Windows program reads `""` inside quotes as one quotation mark, and halves the backslashes before either. */
const doubleQuotationMarks = (word: string): string => word.replace(/(\\*)"/g, '$1$1""');

/** cmd.exe expands `%NAME%` even inside quotes, so each `%` is escaped outside them. */
const quoteForCmd = (word: string): string =>
  word
    .split("%")
    .map((part) => `"${doubleQuotationMarks(part).replace(/\\+$/, "$&$&")}"`)
    .join("^%");

/** PowerShell takes curly quotes for straight ones. */
const quoteForPowerShell = (word: string): string => `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;

export function quoteWord(word: string, shell: Shell): string {
  if (shell === "posix") return quoteForPosix(word);
  if (/^[\w+=:./\\-]+$/.test(word)) return word;
  // Most words have one form that every Windows shell reads alike, so a wrong guess of the shell does no harm.
  if (!/["“”„$`%]|\\$/.test(word)) return `"${word}"`;
  if (shell === "cmd") return quoteForCmd(word);
  if (shell === "pwsh") return quoteForPowerShell(word);
  // Windows PowerShell does not escape quotation marks for a program, and puts a word in quotes only if it has a space.
  return quoteForPowerShell(/\s/.test(word) ? doubleQuotationMarks(word) : word.replace(/(\\*)"/g, '$1$1\\"'));
}
