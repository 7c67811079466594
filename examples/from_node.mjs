// A generator in another language keeps one process open, and sends it a request on each line.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const child = spawn("realizer-order", ["order", "--jsonl"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

// Every line gets one answer, in turn, so calls may overlap.
async function order(request) {
  child.stdin.write(JSON.stringify(request) + "\n");
  const { value, done } = await lines.next();
  if (done) throw new Error("realizer-order has stopped");
  const answer = JSON.parse(value);
  if (answer.error) throw new Error(answer.error);
  return answer.modifiers;
}

console.log((await order({ modifiers: ["wooden", "red", "big"], head: "box" })).join(" "));
await order({ modifiers: "wooden" }).catch((error) => console.log(`refused: ${error.message}`));
console.log((await order({ modifiers: ["wooden", "red", "big"], head: "box", pinned: [0] })).join(" "));
child.stdin.end();
