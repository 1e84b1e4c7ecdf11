// A mod's page: lists its rules, plays a film of a bot using them, and links to the 3D game.

import type { ModPage } from "../../generated/types/evolve/ModPage.ts";
import { byId, createElement } from "../dom.ts";
import { tintOf } from "../scene.ts";
import { preferredLanguage } from "../words.ts";
import { drawMoment } from "./film.ts";
import { WORDS } from "./words.ts";

const mod: ModPage = JSON.parse(byId("cartridge").textContent ?? "");
const options = new URLSearchParams(location.hash.slice(1));
const [view, slider] = [byId<HTMLCanvasElement>("view"), byId<HTMLInputElement>("time")];
const link = byId<HTMLAnchorElement>("open");
const film = (mod.films.find(([name]) => name === options.get("watch")) ?? mod.films[0])?.[1];
const last = (film?.frames.length ?? 1) - 1;

let language = preferredLanguage();
let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
/** The current position in the film, in frames. */
let time = 0;
/** The gauges for the hero's HP and then for each of the mod's meters. */
let gauges: (HTMLMeterElement | undefined)[] = [];

function writeTexts() {
  const words = WORDS[language];
  document.documentElement.lang = language;
  document.title = byId("title").textContent = mod.title || "ODD ARMS";
  byId("eyebrow").textContent = words.eyebrow.replace("{number}", String(mod.version));
  for (const id of ["open", "save", "language"] as const) byId(id).textContent = words[id];
  byId("help").textContent = link.hostname === "127.0.0.1" ? words.local : "";
  byId("rules").ariaLabel = words.rules;
  [view.ariaLabel, slider.ariaLabel] = [words.film, words.time];
  byId("pause").ariaLabel = isPaused ? words.resume : words.pause;
  byId("pause").textContent = isPaused ? "▶" : "II";

  const rules = mod.mechanics.toReversed().map(({ title, hint, since }) => {
    const isFresh = since > 1 && since === mod.version;
    const name = createElement("b", `${isFresh ? `${words.fresh}: ` : ""}${title[language]}. `);
    const item = createElement("li", name, hint[language]);
    item.style.setProperty("--tint", tintOf(since));
    return item;
  });
  byId("rules").replaceChildren(...(rules.length ? rules : [createElement("li", words.plain)]));

  byId("gauges").replaceChildren();
  const gauge = (name: string, max: number) => {
    const meter = Object.assign(createElement("meter"), { max });
    byId("gauges").append(createElement("label", name, meter));
    return meter;
  };
  gauges = [
    gauge(words.health, 100),
    ...mod.meters.map((it) => (it ? gauge(it[0][language], it[1]) : undefined)),
  ];
}

function draw() {
  const [pen, frame] = [view.getContext("2d"), film?.frames[Math.floor(time)]];
  if (!pen || !film || !frame) return;
  const width = Math.round(view.clientWidth * devicePixelRatio);
  const height = Math.round(view.clientHeight * devicePixelRatio);
  if (view.width !== width || view.height !== height) Object.assign(view, { width, height });
  const labels = mod.mechanics.map((it) => ({
    text: it.title[language],
    colour: tintOf(it.since),
  }));
  drawMoment(pen, film, time, labels);
  for (const [index, value] of [frame.health, ...frame.meters].entries()) {
    const gauge = gauges[index];
    if (gauge) gauge.value = value;
  }
}

let before: number | undefined;
function loop(now: number) {
  if (!isPaused && film && last > 0) {
    time = (time + (now - (before ?? now)) / 1000 / film.seconds_a_frame) % last;
    slider.valueAsNumber = time / last;
    draw();
  }
  before = now;
  requestAnimationFrame(loop);
}

function pause(wanted: boolean) {
  isPaused = wanted;
  writeTexts();
  draw();
}

function seek(share: number) {
  time = Math.min(1, Math.max(0, share)) * last;
  slider.valueAsNumber = share;
  pause(true);
}

byId("pause").addEventListener("click", () => pause(!isPaused));
view.addEventListener("click", () => pause(!isPaused));
slider.addEventListener("input", () => seek(slider.valueAsNumber));
addEventListener("resize", draw);
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -0.05, ArrowRight: 0.05 }[event.key];
  if (event.target !== document.body) return;
  if (step) seek(slider.valueAsNumber + step);
  if (event.key === " ") {
    event.preventDefault();
    pause(!isPaused);
  }
});
byId("language").addEventListener("click", () => {
  language = language === "en" ? "pt" : "en";
  pause(isPaused);
});
byId("save").addEventListener("click", () => {
  const file = createElement("a");
  file.href = `data:application/octet-stream,${encodeURIComponent(mod.source)}`;
  file.download = `odd-arms-v${mod.version}.rules`;
  file.click();
});

document.body.classList.toggle("framed", options.has("framed"));
link.href += mod.link ?? "";
slider.valueAsNumber = 0;
pause(isPaused);
requestAnimationFrame(loop);
