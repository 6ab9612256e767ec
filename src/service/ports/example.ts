export interface Example {
  /** Fictional OpenAlex works as JSON Lines. */
  works(): Promise<string>;
  /** A search that finds some of them. */
  equation(): Promise<string>;
}
