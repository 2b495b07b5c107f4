// The adapter for npm's decision-tree.
import { createInterface } from "node:readline";
import DecisionTree from "decision-tree";

const nested = node =>
  node.type === "result"
    ? node.val
    : { [node.name]: Object.fromEntries(node.vals.map(each => [each.name, nested(each.child)])) };

for await (const line of createInterface({ input: process.stdin })) {
  const { rows, attributes, target } = JSON.parse(line);
  const { model } = new DecisionTree(rows, target, attributes).toJSON();
  console.log(JSON.stringify({ tree: nested(model) }));
}
