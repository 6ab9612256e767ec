import { buffer } from "node:stream/consumers";
import { type Entry, fromBufferPromise } from "yauzl";

const MAX_ENTRIES = 10_000;

/**
 * Unpacks the entries of a zip whose names are `wanted`. Returns `undefined`, before it unpacks any, if they would take
 * more than `maxBytes`. Throws if the zip is damaged, which includes an entry that grows past its declared size.
 */
export async function unzip(bytes: Buffer, wanted: RegExp, maxBytes: number): Promise<Map<string, Buffer> | undefined> {
  const zip = await fromBufferPromise(bytes, { validateEntrySizes: true });
  if (zip.entryCount > MAX_ENTRIES) return undefined;
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (wanted.test(entry.fileName)) entries.push(entry);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > maxBytes) return undefined;
  const files = new Map<string, Buffer>();
  for (const entry of entries) files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return files;
}
