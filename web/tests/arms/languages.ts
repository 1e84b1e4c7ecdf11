// The game's languages by code, each as a map from a line's path to its text.

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "../content/arms";

function flatten(value, path = "") {
  if (typeof value === "string") return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, `${path}/${key}`));
}

export const languages = Object.fromEntries(
  readdirSync(FOLDER).map((name) => {
    const words = JSON.parse(readFileSync(`${FOLDER}/${name}`, "utf8"));
    return [words.code, new Map(flatten(words))];
  }),
);
