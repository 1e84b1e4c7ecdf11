// Shows the card that this page's address holds, on a player's phone. It stores and fetches nothing.

import { fromFragment } from "./link.ts";

const DAMAGED =
  "This link is incomplete. Scan it again.\nEste link está incompleto. Leia o código de novo.";

function show(): void {
  const [title = "", ...paragraphs] = (
    fromFragment(location.hash.slice(1)) || `WorldForge\n${DAMAGED}`
  ).split("\n");
  const element = (tag: string, textContent: string) =>
    Object.assign(document.createElement(tag), { textContent });
  document.title = title;
  document
    .querySelector("main")
    ?.replaceChildren(element("h1", title), ...paragraphs.map((text) => element("p", text)));
}

addEventListener("hashchange", show);
show();
