// The least that any importer must do: read the file and parse each line.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: createReadStream(process.argv[2]) })) JSON.parse(line);
