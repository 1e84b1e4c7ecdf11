// @ts-check
// Plays a stretch of a run as fast as the page allows, and notes how its texts change.

import { painting, STREAK_GAP, skipColours, wakePens } from "./canvases.js";
import { clock, flush, realNow, runFrame } from "./clock.js";
import { requests } from "./confine.js";
import { deliver } from "./inputs.js";
import { player } from "./player.js";
import { reading, visibleTexts } from "./texts.js";
import { webglDrawing } from "./webgl.js";

/** @typedef {[frame: number, input: import("./inputs.js").Input]} TimedInput */
/**
 * Frames are counted from the start of the run, which may have loaded several pages.
 * @typedef {object} Stretch
 * @property {number} from
 * @property {number} until
 * @property {TimedInput[]} inputs
 * @property {number} readsFrom the first frame whose texts are wanted
 * @property {boolean} paints whether its last frames are painted, for a picture
 */

const READING_PERIOD = 5;
/** The checker hears from the page this often, in real milliseconds, so that it can tell a slow
 * game from a hung one. It changes nothing in the game. */
const MAX_CALL_MS = 700;
/** A page can throw without end, and only its first errors are worth stopping for. */
const MAX_STOPS_FOR_ERRORS = 5;

let errorsSeen = 0;
let lastTexts = "";

/** @type {(isFresh: boolean, isSeen: boolean) => void} */
export function prepareReplay(isFresh, isSeen) {
  Object.assign(painting, { skips: true, hasShapes: true });
  webglDrawing.isUnseen = !isSeen;
  if (!isSeen) skipColours();
  addEventListener("error", () => errorsSeen++);
  if (!isFresh) return;
  localStorage.clear();
  sessionStorage.clear();
  window.name = "";
}

/**
 * Stops early after an error, so that its replay ends there, or if the page asks for another.
 * @param {Stretch} stretch
 */
export async function playOn({ from, until, inputs, readsFrom, paints }) {
  const [deadline, errorsBefore] = [realNow() + MAX_CALL_MS, errorsSeen];
  /** @type {TimedInput[]} */
  const made = [];
  /** @type {[number, string[]][]} */
  const readings = [];
  let [frame, next] = [from, 0];
  while (frame < until) {
    const left = until - frame;
    painting.framesLeft = player.seesShapes ? 0 : left - 1;
    painting.skips = !(paints && left <= STREAK_GAP);
    webglDrawing.isOn = paints && left <= STREAK_GAP / 2;
    const due = [];
    for (let it = inputs[next]; it && it[0] <= frame; it = inputs[++next]) due.push(it[1]);
    for (const input of player.turn ? [...due, ...player.turn(frame)] : due) {
      if (player.turn) made.push([frame, input]);
      deliver(input);
      await flush();
    }
    await runFrame();
    wakePens();
    frame++;
    if (frame >= readsFrom && (frame % READING_PERIOD === 0 || requests.destination)) {
      // Cutting a text can leave half of a surrogate pair, which cannot be sent as JSON.
      const texts = visibleTexts().join("\n");
      if (texts !== lastTexts) {
        readings.push([frame, texts.replace(/\p{Surrogate}/gu, "").split("\n")]);
      }
      [lastTexts, requests.latest] = [texts, ""];
    }
    const hasThrown = errorsSeen > errorsBefore && errorsBefore < MAX_STOPS_FOR_ERRORS;
    if (hasThrown || requests.destination || realNow() > deadline) break;
  }
  const weight = [painting.calls, reading.nodes, clock.loads];
  [painting.calls, reading.nodes, clock.loads] = [0, 0, 0];
  const { destination } = requests;
  return { frame, readings, made, destination, weight, playerError: player.error };
}
