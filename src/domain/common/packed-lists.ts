const EMPTY = new Int32Array();

/**
 * One list of 32-bit words for each of `length` owners, such as the terms of every paper. The lists stay in the large
 * buffers in which they were read. A typed array for each list would keep the garbage collector busy, and joining the
 * buffers would double the memory.
 */
export class PackedLists {
  /** How many words all the lists hold. */
  wordCount = 0;
  // These four have an entry for each list, in the order in which the lists were set.
  private readonly owners: number[] = [];
  private readonly buffers: Int32Array[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  /** For each owner, the index of its list in those four, or −1. */
  private readonly places: number[];

  constructor(length: number) {
    this.places = new Array(length).fill(-1);
  }

  static from(lists: readonly Uint32Array[]): PackedLists {
    return new PackedLists(0).append(lists);
  }

  get length(): number {
    return this.places.length;
  }

  /** Gives an owner its list. Call it at most once for each owner. */
  set(owner: number, buffer: Int32Array, start: number, end: number): void {
    this.places[owner] = this.owners.length;
    this.owners.push(owner);
    this.buffers.push(buffer);
    this.starts.push(start);
    this.ends.push(end);
    this.wordCount += end - start;
  }

  /** Adds a new owner for each list. */
  append(lists: readonly Uint32Array[]): this {
    for (const { buffer, byteOffset, length } of lists)
      this.set(this.length, new Int32Array(buffer, byteOffset, length), 0, length);
    return this;
  }

  /** One owner's list, as a view of its buffer. */
  at(owner: number): Uint32Array {
    return this.read(
      owner,
      ({ buffer, byteOffset }, start, end) => new Uint32Array(buffer, byteOffset + 4 * start, end - start),
    );
  }

  /** Calls `use` with one owner's list, which runs from `start` up to `end`. Signed words are much faster to work with. */
  read<Result>(owner: number, use: (words: Int32Array, start: number, end: number) => Result): Result {
    const place = this.places[owner];
    return place < 0 ? use(EMPTY, 0, 0) : use(this.buffers[place], this.starts[place], this.ends[place]);
  }

  /** Calls `use` with every list, in the order in which they were set, which is the fastest order to read them in. */
  readAll(use: (words: Int32Array, start: number, end: number, owner: number) => void): void {
    const { owners, buffers, starts, ends } = this;
    for (let place = 0; place < owners.length; place++) use(buffers[place], starts[place], ends[place], owners[place]);
  }
}
