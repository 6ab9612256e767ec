export const flaggedTitle = ({ title, is_retracted }: { title?: string | null; is_retracted?: boolean }): string =>
  `${is_retracted ? "[RETRACTED] " : ""}${title ?? "(no title)"}`;
