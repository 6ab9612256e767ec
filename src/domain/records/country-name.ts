const createNames = (style: "long" | "short"): Intl.DisplayNames =>
  new Intl.DisplayNames("en", { type: "region", style });
let names: Record<"long" | "short", Intl.DisplayNames> | undefined;

/** The English name for an ISO 3166-1 alpha-2 code. Any other text is returned as it is. */
export function formatCountry(code: string): string {
  if (!/^[A-Z]{2}$/.test(code)) return code;
  names ??= { long: createNames("long"), short: createNames("short") };
  // The short style has `Hong Kong` for `Hong Kong SAR China`, but also `US` and `UK`.
  return names[code === "HK" || code === "MO" ? "short" : "long"].of(code) ?? code;
}
