// A generator in another language keeps one process open, and sends it a request on each line.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const child = spawn("realizer-order", ["order", "--jsonl"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

// Every line gets one answer, in turn, so calls may overlap.
async function ask(request) {
  child.stdin.write(JSON.stringify(request) + "\n");
  const { value, done } = await lines.next();
  if (done) throw new Error("realizer-order has stopped");
  const answer = JSON.parse(value);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

const { modifiers } = await ask({ modifiers: ["wooden", "red", "big"], head: "box" });
console.log(modifiers.join(" "));

await ask({ modifiers: "wooden" }).catch((error) => console.log(`refused: ${error.message}`));

const attributes = { material: "wooden", colour: null, age: "old" };
const { phrase } = await ask({ attributes, head: "table", determiner: "a" });
console.log(phrase);

const draft = "Good news 🎉! She bought a wooden old table. Run `a red big box` to see it.";
const { text, edits } = await ask({ text: draft, format: "markdown" });
console.log(text);
for (const edit of edits) {
  console.log(`${draft.slice(...edit.utf16)} -> ${edit.after}`);
}
child.stdin.end();
