import { createInterface } from "node:readline";
import { id3 } from "./learner.mjs";

for await (const line of createInterface({ input: process.stdin })) {
  const { rows, attributes, target } = JSON.parse(line);
  console.log(JSON.stringify({ tree: id3(rows, attributes, target) }));
}
