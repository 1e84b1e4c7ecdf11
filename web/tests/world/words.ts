// The app's words, as its files give them.

import { readdirSync, readFileSync } from "node:fs";

const read = (path: string) => JSON.parse(readFileSync(`../content/world/${path}`, "utf8"));

export function phraseFiles(language: string) {
  const names = readdirSync(`../content/world/${language}/phrases`);
  const features = names.map((name) => read(`${language}/phrases/${name}`));
  return [read(`${language}/words.json`).phrases, ...features];
}

export function wordsOf(language: string) {
  return {
    ...read(`${language}/words.json`),
    phrases: Object.assign({}, ...phraseFiles(language)),
  };
}
