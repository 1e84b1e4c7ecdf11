// Prints the seconds that a fresh WebAssembly module takes to read the lore, to forge a default
// world, to forge another, and to play the slowest of its first 100 turns.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [script, module, seed] = process.argv.slice(2);
const { initSync, prepare, Campaign } = await import(pathToFileURL(script));
initSync({ module: readFileSync(module) });

const forge = (seed) => () =>
  Campaign.forge(JSON.stringify({ seed, counts: {}, language: "pt-BR", forged_at: "" }));
const time = (work) => {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
};
const seconds = [prepare, forge(seed), forge(`${seed}00`)].map(time);
const campaign = forge(seed)();
const turn = () => campaign.edit(JSON.stringify({ op: "advance", turns: 1 }));
seconds.push(Math.max(...Array.from({ length: 100 }, () => time(turn))));
console.log(seconds.join(" "));
