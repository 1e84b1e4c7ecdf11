// Writes the sheet of a mechanic's card, in one language.

import en from "../../content/studio/en.json";
import pt from "../../content/studio/pt.json";
import type { Card } from "../generated/types/evolve/Card.ts";
import type { CardTexts } from "../generated/types/evolve/CardTexts.ts";
import { createElement } from "../player/dom.ts";
import type { Language } from "../player/words.ts";
import {
  isByEarlierJudge,
  layersOf,
  proofParts,
  type Wording,
} from "../studio/lineage/proof-parts.ts";
import { formatNumberIn } from "../ui/language.ts";
import { fillPlural } from "../ui/plural.ts";
import { fill } from "../ui/words.ts";
import type { Reel } from "./reel.ts";

type Child = Node | string | false | null | undefined;

const MARKS = { passed: "✓", failed: "✗", unreached: "–" };

export function wordingIn(language: Language): Wording {
  const words = { en, pt }[language];
  return {
    say: (phrase, values = {}) =>
      typeof values.count === "number"
        ? fillPlural(words.code, words[phrase], values.count, values)
        : fill(words[phrase], values),
    figure: (number, digits) => formatNumberIn(words.code, number, digits),
  };
}

function element(tag: keyof HTMLElementTagNameMap, className: string, ...children: Child[]) {
  const present = children.filter((it): it is Node | string => Boolean(it));
  return Object.assign(createElement(tag, ...present), { className });
}

/** The letter by which the pseudocode points to a row of the numbers: a to z, then a2 and so on. */
function letterOf(index: number): string {
  return String.fromCharCode(97 + (index % 26)) + (index < 26 ? "" : 1 + Math.floor(index / 26));
}

function codeOf(lines: string[], { numbers }: CardTexts) {
  const written = lines.map((line) => {
    const pieces = line.trimStart().split(/«(\d+)»/);
    const marked = pieces.map((piece, at) =>
      at % 2
        ? element("mark", "", String(numbers[+piece]?.value), element("sup", "", letterOf(+piece)))
        : piece,
    );
    const row = element("span", /^\S.*:$/.test(line) ? "event" : "", ...marked);
    row.style.marginLeft = `${line.length - line.trimStart().length}ch`;
    return row;
  });
  return element("code", "", ...written);
}

function header(card: Card, texts: CardTexts, wording: Wording) {
  const { say } = wording;
  const proof = card.evidence?.proof;
  const layers = proof && layersOf(proof, wording);
  return element(
    "header",
    "",
    element("p", "eyebrow", say("card.eyebrow", { game: card.game, number: card.version })),
    element(
      "h1",
      "",
      texts.title,
      proof && element("span", "family", say(`family.${proof.family}`)),
    ),
    element("p", "hint", texts.hint),
    layers && element("p", "aside", say("changesLayers", { layers })),
  );
}

function film({ canvas }: Reel, { say }: Wording) {
  Object.assign(canvas, { role: "img", ariaLabel: say("card.film") });
  return element("figure", "film", canvas, element("figcaption", "", say("card.film")));
}

function strip({ stills }: Reel, { say, figure }: Wording) {
  const frames = stills.map(({ url, seconds, step }) => {
    const picture = Object.assign(createElement("img"), { src: url, alt: say("card.still") });
    const time = `${figure(seconds, 1)} s`;
    const caption = element(
      "figcaption",
      "",
      step !== undefined && element("b", "badge", String(step + 1)),
      step === undefined ? time : `${say("card.step", { number: step + 1 })} · ${time}`,
    );
    return element("figure", "", picture, caption);
  });
  return element("div", "strip", ...frames);
}

function rule(texts: CardTexts, { say }: Wording) {
  const row = (badge: string, words: string, code: string[]) =>
    element(
      "div",
      "step",
      element("p", "", badge && element("b", "badge", badge), words),
      codeOf(code, texts),
    );
  return element(
    "section",
    "rule",
    element(
      "div",
      "heads",
      element("h2", "", say("card.rule")),
      element("h2", "", say("card.pseudocode")),
    ),
    texts.set_up.length > 0 && row("", say("card.setUp"), texts.set_up),
    ...texts.steps.map(({ words, code }, index) => row(String(index + 1), words, code)),
    ...texts.builds_on.map(([title, hint]) =>
      element("p", "aside", element("b", "", say("card.buildsOn", { title })), ` ${hint}`),
    ),
  );
}

function numbers(texts: CardTexts, language: Language, { say }: Wording) {
  const rows = texts.numbers.map(({ value, unit, meaning }, index) => {
    const figure = formatNumberIn(language, value);
    const amount = /^[%°×/]/.test(unit) ? figure + unit : `${figure} ${unit}`;
    return element(
      "li",
      "",
      element("i", "", letterOf(index)),
      element("b", "", amount),
      element("span", "", meaning),
    );
  });
  return element(
    "section",
    "numbers",
    element("h2", "", say("card.numbers")),
    element("ul", "", ...rows),
    element("p", "aside", texts.setting),
  );
}

function evidence(card: Card, wording: Wording) {
  const { say } = wording;
  const { proof, outcome } = card.evidence ?? {};
  const isEarlier = isByEarlierJudge(card);
  const shown = isEarlier && outcome === "gives_decision" ? "earlier_decision" : outcome;
  const parts = (proof ? proofParts(proof, wording) : []).map((part) => {
    const bars = part.bars.map(({ label, value, share, isLead }) => {
      const bar = element(
        "p",
        isLead ? "bar lead" : "bar",
        element("span", "", label),
        element("b", "", value),
      );
      bar.style.setProperty("--share", `${100 * share}%`);
      return bar;
    });
    const title = element("h3", "", `${MARKS[part.status]} ${part.title}`);
    const note = element("p", "aside", part.note);
    return element("div", part.status, title, element("p", "", part.sentence), ...bars, note);
  });
  const notes = [
    !outcome && say("card.unmeasured"),
    outcome && isEarlier && say("earlierJudge"),
    proof && say("proof.means"),
    card.since !== card.version && say("card.measuredIn", { number: card.since }),
    card.edited && say("card.edited"),
    outcome && say("card.caveat"),
    say("card.madeBy"),
  ];
  return element(
    "section",
    "evidence",
    element(
      "h2",
      "",
      say("card.evidence"),
      shown && element("span", shown, say(`outcome.${shown}`)),
    ),
    element("div", "parts", ...parts),
    element("p", "aside", notes.filter(Boolean).join(" ")),
  );
}

export function sheetOf(card: Card, reel: Reel, language: Language): HTMLElement[] {
  const [texts, wording] = [card[language], wordingIn(language)];
  return [
    header(card, texts, wording),
    film(reel, wording),
    strip(reel, wording),
    rule(texts, wording),
    numbers(texts, language, wording),
    evidence(card, wording),
  ];
}
