// Recognizes the author names that stand for no person.

export const PLACEHOLDER_NAME =
  /^\[?(?:anon(?:ymous)?|others|et\.? al|no authors?(?: name)?(?: available| listed)?|unknown|n\/a|(?:NA|NULL|None|NaN)(?:,? (?:NA|NULL|None|NaN))?|\.\.\.|…)[.,]?\]?$/i;
export const GROUP_WORD =
  /\b(?:group|consortium|collaborat\w+|committee|investigators|organi[sz]ation|association|society|university|institutes?|ministry|department|foundation|commission|agency|administration|initiative|task force|federation|academy|nations)\b/i;
