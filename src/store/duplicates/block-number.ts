/**
 * A block key as a 53-bit number, from two 32-bit multiplicative hashes. A collision only loads a record that was not
 * needed. The numbers are stored, so changing this needs a new format.
 */
export function blockNumber(key: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code, 0x5bd1e995);
    low ^= low >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
