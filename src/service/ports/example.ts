export interface Example {
  /** Fictional OpenAlex works as JSON Lines, and a search that finds some of them. */
  generate(): Promise<{ works: string; equation: string }>;
}
