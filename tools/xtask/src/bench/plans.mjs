// Prints the seconds that a fresh WebAssembly module takes to make and draw its first lair, the
// slowest of the others, and the slowest city.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [script, module, seed] = process.argv.slice(2);
const { initSync, Campaign } = await import(pathToFileURL(script));
const core = initSync({ module: readFileSync(module) });
await WebAssembly.instantiate(readFileSync(module.replace("_bg", "_extras")), { __wasm_split: core });

const campaign = Campaign.forge(JSON.stringify({ seed, counts: {}, language: "pt-BR", forged_at: "" }));
const world = JSON.parse(campaign.save());
const seconds = (list) =>
  world[list]
    .filter((record) => "celula" in record)
    .map(({ id }) => {
      const start = performance.now();
      campaign.plan(JSON.stringify({ list, id }), "{}");
      return (performance.now() - start) / 1000;
    });
const [first, ...lairs] = seconds("lugares");
console.log(first, Math.max(...lairs), Math.max(...seconds("cidades")));
