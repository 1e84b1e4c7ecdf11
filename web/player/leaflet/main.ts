// A mod's page: says its rules, shows a bot using them, and links to the 3D game.

import type { Leaflet } from "../../generated/types/evolve/Leaflet.ts";
import { tintOf } from "../scene.ts";
import { preferredLanguage } from "../words.ts";
import { drawMoment } from "./mat.ts";
import { WORDS } from "./words.ts";

function part<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const leaflet: Leaflet = JSON.parse(part("cartridge").textContent ?? "");
const options = new URLSearchParams(location.hash.slice(1));
const [view, slider] = [part<HTMLCanvasElement>("view"), part<HTMLInputElement>("time")];
const link = part<HTMLAnchorElement>("open");
const film = (leaflet.films.find(([name]) => name === options.get("watch")) ??
  leaflet.films[0])?.[1];
const last = (film?.frames.length ?? 1) - 1;

let language = preferredLanguage();
let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
/** In frames. */
let time = 0;
/** The hero's HP, then the mod's meters. */
let gauges: (HTMLMeterElement | undefined)[] = [];

function tell() {
  const words = WORDS[language];
  document.documentElement.lang = language;
  document.title = part("title").textContent = leaflet.title || "ODD ARMS";
  part("eyebrow").textContent = words.eyebrow.replace("{number}", String(leaflet.version));
  for (const id of ["open", "save", "language"] as const) part(id).textContent = words[id];
  part("help").textContent = link.hostname === "127.0.0.1" ? words.local : "";
  part("rules").ariaLabel = words.rules;
  [view.ariaLabel, slider.ariaLabel] = [words.film, words.time];
  part("pause").ariaLabel = isPaused ? words.resume : words.pause;
  part("pause").textContent = isPaused ? "▶" : "II";

  const rules = leaflet.mechanics.toReversed().map(({ title, hint, since }) => {
    const isFresh = since > 1 && since === leaflet.version;
    const name = element("b", `${isFresh ? `${words.fresh}: ` : ""}${title[language]}. `);
    const item = element("li", name, hint[language]);
    item.style.setProperty("--tint", tintOf(since));
    return item;
  });
  part("rules").replaceChildren(...(rules.length ? rules : [element("li", words.plain)]));

  part("gauges").replaceChildren();
  const gauge = (name: string, max: number) => {
    const meter = Object.assign(element("meter"), { max });
    part("gauges").append(element("label", name, meter));
    return meter;
  };
  gauges = [
    gauge(words.health, 100),
    ...leaflet.meters.map((it) => (it ? gauge(it[0][language], it[1]) : undefined)),
  ];
}

function draw() {
  const [pen, frame] = [view.getContext("2d"), film?.frames[Math.floor(time)]];
  if (!pen || !film || !frame) return;
  const width = Math.round(view.clientWidth * devicePixelRatio);
  const height = Math.round(view.clientHeight * devicePixelRatio);
  if (view.width !== width || view.height !== height) Object.assign(view, { width, height });
  const calls = leaflet.mechanics.map((it) => ({
    text: it.title[language],
    colour: tintOf(it.since),
  }));
  drawMoment(pen, film, time, calls);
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
  tell();
  draw();
}

function seek(share: number) {
  time = Math.min(1, Math.max(0, share)) * last;
  slider.valueAsNumber = share;
  pause(true);
}

part("pause").addEventListener("click", () => pause(!isPaused));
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
part("language").addEventListener("click", () => {
  language = language === "en" ? "pt" : "en";
  pause(isPaused);
});
part("save").addEventListener("click", () => {
  const file = element("a");
  file.href = `data:application/octet-stream,${encodeURIComponent(leaflet.source)}`;
  file.download = `odd-arms-v${leaflet.version}.rules`;
  file.click();
});

document.body.classList.toggle("framed", options.has("framed"));
link.href += leaflet.link ?? "";
slider.valueAsNumber = 0;
pause(isPaused);
requestAnimationFrame(loop);
