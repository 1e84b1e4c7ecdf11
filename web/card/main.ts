// A mechanic's card: fits it to one sheet of paper, and loops its film.

import type { Card } from "../generated/types/evolve/Card.ts";
import { byId, setText } from "../player/dom.ts";
import { preferredLanguage } from "../player/words.ts";
import { type Reel, reelOf } from "./reel.ts";
import { sheetOf, wordingIn } from "./sheet.ts";

/** The sizes of type to try, in points. A card that fits at none runs on to a second page. */
const TYPE_SIZES = [10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5];
/** The height that both A4 and Letter have inside the margins, in CSS pixels. */
const SHEET_HEIGHT = (257 * 96) / 25.4;
const MAX_FRAME_SECONDS = 0.1;

const card: Card = JSON.parse(byId("card").textContent);
let language = preferredLanguage();
let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
let reel: Reel | undefined;

/** Lays the sheet out as it will be printed, whatever the window, to find the largest type that fits. */
function fitToPaper(sheet: HTMLElement) {
  sheet.classList.add("measured");
  for (const size of TYPE_SIZES) {
    sheet.style.setProperty("--type", `${size}pt`);
    if (sheet.offsetHeight <= SHEET_HEIGHT) break;
  }
  sheet.classList.remove("measured");
}

function writeButtons() {
  const { say } = wordingIn(language);
  setText("language", say("otherLanguage"));
  setText("print", say("card.print"));
  setText("pause", say(isPaused ? "card.play" : "card.pause"));
}

async function show() {
  document.documentElement.lang = language;
  document.title = `${card[language].title} · ${card.game}`;
  writeButtons();
  reel = await reelOf(card.footage, language, byId("engine").textContent);
  byId("sheet").replaceChildren(...sheetOf(card, reel, language));
  byId("sheet").style.setProperty("--ratio", String(reel.ratio));
  fitToPaper(byId("sheet"));
}

function report(error: unknown) {
  setText(
    "fault",
    `This card could not be shown (${error}). Try a newer browser, or a fresh copy.`,
  );
  reportError(error);
}

byId("print").onclick = () => print();
byId("pause").onclick = () => {
  isPaused = !isPaused;
  writeButtons();
};
byId("language").onclick = () => {
  language = language === "en" ? "pt" : "en";
  show().catch(report);
};

let last: number | undefined;
requestAnimationFrame(function frame(now) {
  if (!isPaused) reel?.play(Math.min(MAX_FRAME_SECONDS, (now - (last ?? now)) / 1000));
  last = now;
  requestAnimationFrame(frame);
});
show().catch(report);
