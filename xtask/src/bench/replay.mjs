// Prints the seconds that the page's WebAssembly takes to verify a replay: the best of 8.
// It throws unless the digest is the one that the native build recorded.

import { readFileSync } from "node:fs";

const [bindings, module, replay] = process.argv.slice(2).map((path) => readFileSync(path));
const arms = await import(`data:text/javascript;base64,${bindings.toString("base64")}`);
arms.initSync({ module });

const text = replay.toString();
const times = Array.from({ length: 8 }, () => {
  const start = performance.now();
  arms.verifyReplay(text);
  return (performance.now() - start) / 1000;
});
console.log(Math.min(...times));
