// The bench's toy on the turntable: a draft as soon as it is changed, and then the finished toy.

import { signal } from "@preact/signals";
import { Group } from "three";
import { complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { Crowd, type Pose } from "../models/crowd.ts";
import type { MadeToys } from "../models/made-toys.ts";
import { dispose, EMPTY_MODEL, type Model } from "../models/model.ts";
import type { SetId } from "../models/sets.ts";
import type { SlotId } from "../models/slots.ts";
import type { Framing } from "../scene/camera.ts";
import { walkingPose } from "../scene/hero.ts";
import { TURNTABLE_HEIGHT } from "../scene/procedural-models.ts";
import { type Exhibit, wobbleAt } from "../scene/turntable.ts";
import { words } from "../words.ts";
import { BOX_FRAMING, type ToyBox } from "./box.ts";

const FRAMING: Framing = { across: 2.05, up: 1.95, middle: 1.5, degrees: 13 };
/** The most that a toy is tall or wide: on the turntable, and in its box. */
const SIZE = { bare: 2.7, boxed: 2.3 };

interface Order {
  slot: SlotId;
  set: SetId;
  /** While a control is dragged, only drafts are made. */
  isChanging: boolean;
}

export class BenchExhibit extends Group implements Exhibit {
  /** How far the latest order has come. */
  readonly progress = signal<"waiting" | "drafted" | "finished">("waiting");
  readonly isWalking = signal(false);
  readonly #toy = new Crowd(() => this.#model);
  #model = EMPTY_MODEL;
  #box: ToyBox | undefined;
  #wanted: Order | undefined;
  #shown: Order | undefined;
  #isDrafting = false;
  #finishing = new AbortController();
  #sinceDrop = 0;
  #phase = 0;

  constructor(private readonly toys: MadeToys) {
    super();
    this.add(this.#toy);
  }

  get framing(): Framing {
    return this.#box ? BOX_FRAMING : FRAMING;
  }

  set box(box: ToyBox | undefined) {
    this.#box?.removeFromParent().dispose();
    this.#box = box;
    if (box) this.add(box);
  }

  show(order: Order): void {
    this.#wanted = order;
    if (!this.#isShown(order)) {
      this.progress.value = "waiting";
      this.#finishing.abort();
    }
    this.#catchUp().catch((error: unknown) => {
      const isOutdated = error instanceof DOMException && error.name === "AbortError";
      if (!isOutdated) complain(fill(words.value.bench.failed, { reason: causeOf(error) }));
    });
  }

  /** Stops any work, and frees the toy. */
  close(): void {
    this.#wanted = this.box = undefined;
    this.#finishing.abort();
    this.#swap(EMPTY_MODEL);
  }

  update(seconds: number, time: number): void {
    this.#sinceDrop += seconds;
    const isWalking = this.isWalking.peek() && !this.#box;
    if (isWalking) this.#phase += seconds * 11;
    this.#toy.begin(1);
    const { x, y, z } = this.#model.size;
    const scale = SIZE[this.#box ? "boxed" : "bare"] / Math.max(x, y, z);
    this.#box?.fit(z * scale);
    const floor = TURNTABLE_HEIGHT + (this.#box?.floor ?? 0);
    const pose: Partial<Pose> = this.#shown?.slot.startsWith("weapon:")
      ? this.#weaponPose(scale, isWalking, time)
      : isWalking
        ? walkingPose(this.#phase, 1)
        : { phase: time * 2.4, stride: 0.08 };
    const stretch = (pose.stretch ?? 1) - wobbleAt(Math.min(this.#sinceDrop, 9)) * 0.5;
    this.#toy.place({ x: 0, z: 0, yaw: 0, scale, ...pose, y: floor + (pose.y ?? 0), stretch });
    this.#toy.end();
  }

  /** A weapon hovers, and spins where a hero would walk. */
  #weaponPose(figureScale: number, isSpinning: boolean, time: number): Partial<Pose> {
    const scale = figureScale * 0.88;
    const middle = 1.25 + Math.sin(time * 1.8) * 0.05;
    const yaw = isSpinning ? this.#phase / 2 : -0.25;
    return { y: middle - (this.#model.size.y * scale) / 2, yaw, scale };
  }

  #isShown({ slot, set }: Order): boolean {
    return slot === this.#shown?.slot && set === this.#shown.set;
  }

  /** One draft is made at a time, and any orders that came meanwhile are skipped but the last. */
  async #catchUp(): Promise<void> {
    if (this.#isDrafting) return;
    this.#isDrafting = true;
    try {
      while (this.#wanted && !this.#isShown(this.#wanted)) {
        const order = this.#wanted;
        const draft = await this.toys.make(order.slot, order.set === "simple" ? "simple" : "draft");
        if (!this.#wanted) return;
        this.#swap(draft);
        [this.#shown, this.#sinceDrop] = [order, order.isChanging ? this.#sinceDrop : 0];
      }
    } finally {
      this.#isDrafting = false;
    }
    const order = this.#wanted;
    if (!order || this.progress.peek() === "finished") return;
    this.progress.value = order.set === "simple" ? "finished" : "drafted";
    if (order.isChanging || order.set === "simple") return;

    this.#finishing.abort();
    this.#finishing = new AbortController();
    const { signal } = this.#finishing;
    const finished = await this.toys.make(order.slot, order.set, signal);
    signal.throwIfAborted();
    this.#swap(finished);
    this.progress.value = "finished";
  }

  #swap(model: Model): void {
    dispose(this.#model);
    this.#model = model;
  }
}
