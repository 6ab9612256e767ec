// The baseline for `seed`: it only reads a JSON Lines file and parses each line.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) JSON.parse(line);
