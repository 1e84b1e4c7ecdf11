// Some hosts, itch.io among them, serve no index for a folder. There a page's own address ends in
// index.html, and its links to the other pages must too.

import type { Plugin } from "vite";

/** Runs in each page, before a link is followed, opened in a tab or copied. */
function addIndexToLinks(): void {
  if (!location.pathname.endsWith("/index.html")) return;
  for (const name of ["click", "auxclick", "contextmenu"]) {
    const addIndex = ({ target }: Event) => {
      const link = target instanceof Element ? target.closest("a") : null;
      if (link?.origin === location.origin && link.pathname.endsWith("/"))
        link.pathname += "index.html";
    };
    addEventListener(name, addIndex, true);
  }
}

export function folderLinks(): Plugin {
  return {
    name: "folder-links",
    apply: "build",
    transformIndexHtml: {
      order: "post",
      handler: () => [{ tag: "script", children: `(${addIndexToLinks})()`, injectTo: "head" }],
    },
  };
}
