// The studio's shell: its header, and the screen that the address names.

import { Languages } from "lucide";
import { render } from "preact";
import { preventDoublePresses } from "../ui/double-press.ts";
import { Button } from "../ui/icon.tsx";
import { ArchiveScreen } from "./archive/screen.tsx";
import { backend, connect } from "./backends/current.ts";
import { Home } from "./home/screen.tsx";
import { LineageScreen } from "./lineage/screen.tsx";
import { keepFocus } from "./parts/focus.ts";
import { attempt, Notices, untilAttempted } from "./parts/notices.tsx";
import { Question } from "./parts/question.tsx";
import { route } from "./route.ts";
import { say, switchLanguage } from "./words.ts";

function Screen() {
  const { place } = route.value;
  if (!backend.value) return null;
  if (place === "") return <Home backend={backend.value} />;
  if (place === "archive") return <ArchiveScreen backend={backend.value} />;
  return <LineageScreen key={place} id={place} backend={backend.value} />;
}

function Studio() {
  const isArchive = route.value.place === "archive";
  return (
    <>
      <header class="masthead">
        <a class="brand" href="../">
          Oddforge
        </a>
        <span class="product">{say("studio")}</span>
        <nav aria-label={say("studio")}>
          <a href="#/" aria-current={!isArchive}>
            {say("lineages")}
          </a>
          <a href="#archive" aria-current={isArchive}>
            {say("archive")}
          </a>
        </nav>
        <Button icon={Languages} label={say("otherLanguage")} shy onClick={switchLanguage} />
      </header>
      <main>
        <Screen />
      </main>
      <Notices />
      <Question />
    </>
  );
}

render(<Studio />, document.body);
preventDoublePresses(untilAttempted);
keepFocus();
void attempt(connect);
