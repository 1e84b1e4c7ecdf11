// The WorldForge page: forge or open a world, then browse it.

import { render } from "preact";
import "../ui/look.css";
import "./world.css";
import { Browser } from "./browser.tsx";
import { Forge } from "./forge.tsx";
import { anchor, notice, overview, words } from "./session.ts";

function Page() {
  const world = anchor.value === "new" ? null : overview.value;
  const { text, failed } = notice.value;
  return (
    <>
      <header class="top">
        <a href="../">Oddforge</a>
        <b>WorldForge</b>
        {world && (
          <a class="button" href="#new">
            {words.value.newWorld}
          </a>
        )}
      </header>
      {world ? <Browser world={world} /> : <Forge />}
      <div class="notices">
        <p role="status">{failed ? "" : text}</p>
        <p role="alert">{failed ? text : ""}</p>
      </div>
    </>
  );
}

const root = document.getElementById("app");
if (root) render(<Page />, root);
