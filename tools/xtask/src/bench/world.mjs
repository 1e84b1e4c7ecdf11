// Prints the seconds that a fresh WebAssembly module takes to read the lore, to forge a default
// world, and to forge another.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [script, module, seed] = process.argv.slice(2);
const { initSync, prepare, Campaign } = await import(pathToFileURL(script));
initSync({ module: readFileSync(module) });

const forge = (seed) => () =>
  Campaign.forge(JSON.stringify({ seed, counts: {}, language: "pt-BR", forged_at: "" }));
const seconds = [prepare, forge(seed), forge(`${seed}00`)].map((work) => {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
});
console.log(seconds.join(" "));
