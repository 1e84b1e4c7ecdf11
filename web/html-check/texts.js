// @ts-check
// Reads every text that the player can see, many times a second, so that a score can be followed.

import { animations } from "./animations.js";
import { drawnWords } from "./canvases.js";
import { requests } from "./confine.js";

const MAX_TEXT_NODES = 2000;
const MAX_TEXTS = 150;

/** `nodes` counts the text nodes that have been read, as a measure of the page's weight. */
export const reading = { nodes: 0 };

/** The document's texts, kept until it changes. @type {string[] | undefined} */
let documentTexts;
let stepsWhenRead = 0;
const changes = new MutationObserver(() => {
  documentTexts = undefined;
});

function readDocument() {
  changes.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  /** @type {string[]} */
  const texts = [];
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let left = MAX_TEXT_NODES; left > 0 && texts.length < MAX_TEXTS; left--) {
    const node = walker.nextNode();
    if (!(node instanceof Text)) break;
    const [text, element] = [node.data.trim(), node.parentElement];
    if (!text) continue;
    reading.nodes++;
    if (!element?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    // A bare number is often named only by its element, as in `<b id="score">`.
    const name = /^[\d.,]+$/.test(text) && (element.id || element.classList[0]);
    texts.push(...(name ? [name.replace(/\d/g, "")] : []), text.slice(0, 80));
  }
  return texts;
}

export function visibleTexts() {
  if (!documentTexts || changes.takeRecords().length > 0 || animations.steps > stepsWhenRead) {
    [documentTexts, stepsWhenRead] = [readDocument(), animations.steps];
  }
  const dialog = requests.latest ? [requests.latest.slice(0, 80)] : [];
  return [...documentTexts, ...drawnWords(), ...dialog];
}
