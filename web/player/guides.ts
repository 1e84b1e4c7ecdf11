// Draws marks that help the player: plots, the aim, health bars, new things, and which avatar is in
// control.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Controls } from "./controls.ts";
import { CREAM, fillPath, type Pose, roundedBox, strokePath, transformed } from "./looks/pen.ts";
import type { Pen } from "./scene.ts";

export function drawPlots(pen: Pen, { tools, grid: [w, h], plots, size }: Cartridge) {
  if (tools.length === 0) return;
  for (let row = Math.round(plots[0] / h); (row + 0.5) * h < plots[1]; row++) {
    for (let column = 0; column * w < size[0]; column++) {
      const fill = column % 2 ? "#ffffff0e" : "#ffffff1c";
      roundedBox(pen, fill, column * w + 2, row * h + 2, w - 4, h - 4, 10);
    }
  }
}

export function drawAim(pen: Pen, game: Cartridge, controls: Controls) {
  const {
    pointer: [x, y],
    hover,
    bindings,
  } = controls;
  const [w, h] = game.grid;
  if (game.tools.length > 0 && hover !== "none" && y >= game.plots[0] && y < game.plots[1]) {
    roundedBox(
      pen,
      "#ffd16622",
      Math.floor(x / w) * w + 2,
      Math.floor(y / h) * h + 2,
      w - 4,
      h - 4,
      10,
    );
    Object.assign(pen, { strokeStyle: "#ffd166", lineWidth: 2 });
    pen.stroke();
  } else if (hover === "keys" && bindings.point.length > 0) {
    transformed(pen, [x, y], () =>
      strokePath(pen, "#ff7a66", 2.5, "M-11 0h6m10 0h6M0 -11v6m0 10v6"),
    );
  }
}

export function drawHealth(pen: Pen, { x, y, halfHeight, wear }: Pose) {
  roundedBox(pen, "#231d45aa", x - 14, y - halfHeight - 9, 28, 4, 2);
  roundedBox(pen, CREAM, x - 14, y - halfHeight - 9, 28 * (1 - wear), 4, 2);
}

/** A turning ring, in the colour of the mechanic that brought the thing. */
export function drawHalo(pen: Pen, { x, y, halfHeight, seconds }: Pose, tint: string) {
  Object.assign(pen, { strokeStyle: tint, lineWidth: 2.5, lineCap: "round" });
  for (const third of [0, 1, 2]) {
    const from = 1.5 * seconds + (third * 2 * Math.PI) / 3;
    pen.beginPath();
    pen.arc(x, y, halfHeight + 7, from, from + 1.4);
    pen.stroke();
  }
}

export function drawControlMarker(pen: Pen, { x, y, halfHeight, seconds }: Pose) {
  const top = y - halfHeight - 18 + 2 * Math.sin(seconds * 6);
  transformed(pen, [x, top], () => fillPath(pen, CREAM, "M-5 -3H5L0 4Z"));
}
