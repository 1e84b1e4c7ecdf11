// Everything on the canvas: the workbench, with either the battle or the turntable on it.

import { type Fight, type Loadout, type Status, table } from "../engine.ts";
import type { SlotId } from "../models/slots.ts";
import { Wardrobe } from "../models/wardrobe.ts";
import { Diorama, SHOWCASE } from "../stage/diorama.ts";
import { Stage } from "../stage/stage.ts";
import { Battlefield } from "./battlefield.ts";
import { Camera } from "./camera.ts";
import { Portraits } from "./portraits.ts";
import { Quality } from "./quality.ts";
import { Tags } from "./tags.ts";
import { type Display, Turntable } from "./turntable.ts";

const CHOOSABLE = [
  ...table.heroes.map(({ id }): SlotId => `hero:${id}`),
  ...table.weapons.map(({ id }): SlotId => `weapon:${id}`),
];

export class Theatre {
  readonly camera = new Camera();
  readonly quality = new Quality();
  readonly tags = new Tags();
  readonly stage: Stage;
  readonly wardrobe: Wardrobe;
  readonly battlefield: Battlefield;
  readonly turntable: Turntable;
  readonly portraits: Portraits;
  /** The part of the page in which the turntable is seen. */
  opening: Element | null = null;
  /** The enemies that stand for a quest's foe, and so need portraits. */
  foes: SlotId[] = [];
  readonly #diorama: Diorama;
  #screen: DOMRect;
  #carried: SlotId[] = [];

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas, this.camera);
    this.wardrobe = new Wardrobe(this.stage.renderer);
    this.battlefield = new Battlefield(this.wardrobe, this.camera);
    this.turntable = new Turntable(this.wardrobe);
    this.turntable.position.copy(SHOWCASE);
    this.portraits = new Portraits(this.stage, this.wardrobe);
    this.#diorama = new Diorama(table.arena.limit, (slot) => this.wardrobe.model(slot));
    this.stage.scene.add(this.#diorama, this.battlefield, this.turntable);

    this.#screen = canvas.getBoundingClientRect();
    new ResizeObserver(() => {
      this.#screen = canvas.getBoundingClientRect();
    }).observe(canvas);
  }

  /** The toys whose portraits the menus show. */
  get sitters(): SlotId[] {
    return [...this.foes, ...CHOOSABLE];
  }

  /** Loads what the first screen shows, most prominent first, and then what a battle needs. */
  async furnish(loadout: Loadout): Promise<void> {
    const stages: SlotId[][] = [[`hero:${loadout.hero}`], this.#diorama.slots, this.sitters];
    for (const slots of [...stages, Battlefield.slots(loadout)]) await this.wardrobe.load(slots);
  }

  async prepare(loadout: Loadout): Promise<void> {
    const slots = [...Battlefield.slots(loadout), ...this.#diorama.slots];
    await Promise.all([this.wardrobe.load(slots), this.wardrobe.imports.restored]);
  }

  open(loadout: Loadout): void {
    this.#carried = Battlefield.carried(loadout);
    this.battlefield.open(loadout);
    this.camera.open();
  }

  /** The battle has jumped to another moment, so nothing lingers from the last. */
  cut(): void {
    this.battlefield.sweep();
    this.camera.cut();
  }

  showBattle(fight: Fight, status: Status, blend: number, seconds: number): void {
    this.battlefield.visible = true;
    this.turntable.visible = false;
    this.battlefield.update(fight, status, blend, seconds);
    const ended = status.summary !== null;
    this.camera.follow(this.battlefield.champion.spot, ended, this.#screen, seconds);
    this.tags.update(this.battlefield.sorcery.calls, this.battlefield.chief, this.camera);
  }

  showTurntable(display: Display, seconds: number): void {
    this.battlefield.visible = false;
    this.turntable.visible = true;
    this.turntable.update(display, seconds);
    const opening = this.opening?.getBoundingClientRect() ?? this.#screen;
    this.camera.showcase(SHOWCASE, opening, this.#screen);
  }

  /** A portrait stalls the GPU: menus take one a frame, and a battle only its own, all at once. */
  draw(now: number, inPlay: boolean): void {
    const { width, height } = this.#screen;
    if (width < 1 || height < 1 || this.stage.renderer.getContext().isContextLost()) return;
    const crowding = this.battlefield.visible ? this.battlefield.crowding : 0;
    this.stage.resize(width, height, this.quality.finish(crowding));
    if (inPlay) while (this.portraits.takeOne([...this.#carried, ...this.foes]));
    else this.portraits.takeOne(this.sitters);
    this.#diorama.update(this.camera);
    this.stage.draw(this.camera.subject, this.camera.reach, now);
  }
}
