// The second window, for a TV. It has no script and no world of its own: this page draws into it
// what the engine reads from the players' view, so there is no secret in it to be found.

import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { perTab } from "../../ui/storage.ts";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { ask } from "../engine/client.ts";
import type { RecordId } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { edit, overview, worldId } from "../session.ts";
import { say, words } from "../words.ts";
import { CardView, codedCard } from "./card.tsx";
import style from "./stage.css?inline";
import type { StageOrder } from "./types.ts";

const WINDOW_NAME = "worldforge-stage";
/** Set while this tab has a second window, so that it takes that up again after a reload. */
const OPEN_KEY = "worldforge.stage";

/** The map and the room that the game master is looking at. */
export const focus = signal<StageOrder>({ site: null, room: null });
const shownCard = signal<RecordId | null>(null);
const stage = signal<{ window: Window; root: HTMLElement } | null>(null);
let drawings = 0;

worldId.subscribe(() => {
  focus.value = { site: null, room: null };
});

effect(() => {
  const [open, order, record] = [stage.value, focus.value, shownCard.value];
  const [hasWorld, turn] = [overview.value !== null, ++drawings];
  if (!open || open.window.closed) return;
  if (!hasWorld) return render(null, open.root);
  attempt(async () => {
    const { today, svg, caption } = await ask("stage", order);
    const card = record && (await codedCard(record));
    if (turn !== drawings) return;
    render(
      <>
        <header>{today}</header>
        <figure hidden={Boolean(card)} dangerouslySetInnerHTML={{ __html: svg }} />
        {card ? (
          <CardView card={card} />
        ) : (
          caption && (
            <footer>
              <h1>{caption.title}</h1> <p>{caption.paragraphs}</p>
            </footer>
          )
        )}
      </>,
      open.root,
    );
  });
});

/** False if the browser would not open it. */
export function openStage(): boolean {
  const opened = window.open("", WINDOW_NAME, "popup,width=1280,height=720");
  perTab.set(OPEN_KEY, opened ? "yes" : null);
  if (!opened) return false;
  const page = opened.document;
  const [sheet, root] = [page.createElement("style"), page.createElement("main")];
  sheet.textContent = style;
  page.head.replaceChildren(sheet);
  page.body.replaceChildren(root);
  page.title = "WorldForge";
  page.documentElement.lang = words.value.code;
  root.addEventListener("dblclick", () => page.documentElement.requestFullscreen());
  opened.addEventListener("pagehide", () => perTab.set(OPEN_KEY, null));
  stage.value = { window: opened, root };
  return true;
}

export function resumeStage(): void {
  if (!stage.peek() && perTab.get(OPEN_KEY)) openStage();
}

/** Reveals a record, and shows its card here and on the second window until it is closed. */
export async function showCard(record: RecordId): Promise<void> {
  let card = await codedCard(record);
  if (!card) {
    await edit({ op: "reveal", what: { records: [record] } });
    card = await codedCard(record);
  }
  if (!card) throw new Error(say("cardIsHidden"));
  const shown = card;
  const about =
    shown.squares.length === 0 ? "cardTooLong" : shown.link ? "cardIsLink" : "cardIsText";
  shownCard.value = record;
  await showDialog((close) => (
    <Dialog title={say("showToPlayers")} kind="wide" onDismiss={() => close()}>
      <CardView card={shown} />
      <p class="hint literal">
        {say(about)}{" "}
        {shown.link && (
          <a href={shown.link} target="_blank" rel="noopener">
            {say("link")}
          </a>
        )}
      </p>
    </Dialog>
  ));
  shownCard.value = null;
}
