import { watch } from "node:fs";

/** Runs a command, and kills it as soon as a name that fits `pattern` appears in `folder`. */
export async function killWhenFileAppears(review, folder, pattern, ...args) {
  const { child, done } = review.start(...args);
  const watcher = watch(folder, (_, name) => pattern.test(name ?? "") && child.kill("SIGKILL"));
  return done.finally(() => watcher.close());
}
