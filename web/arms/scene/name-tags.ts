// Places the HUD's name tags on the screen: a mechanic's as it fires, and a chief's over its head.

import { signal } from "@preact/signals";
import { type Camera, Vector3 } from "three";
import type { Callout } from "./mod-effects.ts";

export interface Tag {
  of: number | "chief";
  /** Shares of the screen, from its left and its top. */
  across: number;
  down: number;
  opacity: number;
}

/** The share of the screen's height that one name takes. */
const LINE = 0.045;

const point = new Vector3();

export class NameTagLayout {
  readonly shown = signal<Tag[]>([]);

  update(callouts: Callout[], chief: Vector3 | undefined, camera: Camera): void {
    if (callouts.length === 0 && !chief && this.shown.peek().length === 0) return;
    camera.updateMatrixWorld();
    const tags: Tag[] = [];
    const hang = (of: Tag["of"], at: Vector3, opacity: number): void => {
      const { x, y } = point.copy(at).project(camera);
      if (Math.abs(x) > 1 || Math.abs(y) > 0.9) return;
      const tag = { of, across: (1 + x) / 2, down: (1 - y) / 2, opacity };
      const covers = ({ across, down }: Tag): boolean =>
        Math.abs(across - tag.across) < 0.25 && Math.abs(down - tag.down) < LINE;
      while (tags.some(covers)) tag.down -= LINE / 4;
      tags.push(tag);
    };
    if (chief) hang("chief", chief, 1);
    for (const { mechanic, x, z, progress } of callouts) {
      hang(mechanic, point.set(x, 4.4 + progress, z), Math.min(1, (1 - progress) * 4));
    }
    this.shown.value = tags;
  }
}
