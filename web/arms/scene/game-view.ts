// Everything on the canvas: the workbench, with either the battle or the turntable on it.

import { type Fight, type Loadout, type Setup, type Status, table } from "../engine.ts";
import { battleSlots, CHOOSABLE_SLOTS, carriedSlots } from "../models/battle-slots.ts";
import { ModelLibrary } from "../models/library.ts";
import type { SlotId } from "../models/slots.ts";
import { Diorama, TURNTABLE_POSITION } from "../stage/diorama.ts";
import { Stage } from "../stage/stage.ts";
import { lookOf, lookOfFoe } from "../toys/looks.ts";
import { Battlefield } from "./battlefield.ts";
import { Camera } from "./camera.ts";
import { NameTagLayout } from "./name-tags.ts";
import { Portraits } from "./portraits.ts";
import { Quality } from "./quality.ts";
import { Thumbnails } from "./thumbnails.ts";
import { type Display, Turntable } from "./turntable.ts";

const PHOTO_QUALITY = { pixelRatio: 1, bloom: true, antialias: true, shadows: true };

/** How long a battle waits for a model before it starts with a placeholder. */
const START_PATIENCE_MS = 15_000;

export class GameView {
  readonly camera = new Camera();
  readonly quality = new Quality();
  readonly tags = new NameTagLayout();
  readonly stage: Stage;
  readonly models: ModelLibrary;
  readonly battlefield: Battlefield;
  readonly turntable: Turntable;
  readonly portraits: Portraits;
  readonly thumbnails: Thumbnails;
  /** The part of the page in which the turntable is seen. */
  turntableArea: Element | null = null;
  /** Settles once the latest guests have their models. */
  guestsMade = Promise.resolve();
  #guests: SlotId[] = [];
  readonly #diorama: Diorama;
  #screen: DOMRect;
  #carried: SlotId[] = [];

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas, this.camera);
    this.models = new ModelLibrary(this.stage.renderer);
    this.battlefield = new Battlefield(this.models, this.camera);
    this.turntable = new Turntable(this.models);
    this.turntable.position.copy(TURNTABLE_POSITION);
    this.portraits = new Portraits(this.stage, this.models);
    this.thumbnails = new Thumbnails(this.models.made, this.portraits);
    this.#diorama = new Diorama(table.arena.limit, (slot) => this.models.model(slot));
    this.stage.scene.add(this.#diorama, this.battlefield, this.turntable);

    this.#screen = canvas.getBoundingClientRect();
    new ResizeObserver(() => {
      this.#screen = canvas.getBoundingClientRect();
    }).observe(canvas);
  }

  /** The toys whose portraits the menus show. */
  get portraitSlots(): SlotId[] {
    return [...this.#guests, ...CHOOSABLE_SLOTS];
  }

  /** Says which made toys and quests' foes are in use, and so need models and portraits. */
  setGuests(slots: SlotId[]): void {
    this.#guests = slots;
    this.guestsMade = this.models.want(slots);
  }

  /** Loads what the first screen shows, most prominent first, and then what a battle needs. */
  async preload(loadout: Loadout): Promise<void> {
    const stages: SlotId[][] = [[`hero:${loadout.hero}`], this.#diorama.slots, this.portraitSlots];
    for (const slots of [...stages, battleSlots(loadout)]) await this.models.load(slots);
  }

  async prepare({ loadout, quest }: Pick<Setup, "loadout" | "quest">): Promise<void> {
    const looks = [
      ...carriedSlots(loadout).map(lookOf),
      ...(quest?.foe ? [lookOfFoe(quest.foe)] : []),
    ];
    const slots = [...new Set([...battleSlots(loadout), ...looks, ...this.#diorama.slots])];
    await Promise.all([this.models.load(slots, START_PATIENCE_MS), this.models.imports.restored]);
  }

  open({ loadout, quest }: Pick<Setup, "loadout" | "quest">): void {
    this.#diorama.dress(quest?.mission?.land);
    this.#carried = carriedSlots(loadout);
    this.battlefield.open(loadout, quest);
    this.camera.open();
  }

  /** Call when the battle jumps to another moment: it clears the effects and snaps the camera. */
  cut(): void {
    this.battlefield.clearEffects();
    this.camera.cut();
  }

  showBattle(fight: Fight, status: Status, blend: number, seconds: number): void {
    this.battlefield.visible = true;
    this.turntable.visible = false;
    this.battlefield.update(fight, status, blend, seconds);
    const ended = status.summary !== null;
    this.camera.follow(this.battlefield.hero.matPosition, ended, this.#screen, seconds);
    this.tags.update(this.battlefield.modEffects.callouts, this.battlefield.chief, this.camera);
  }

  showTurntable(display: Display, seconds: number): void {
    this.battlefield.visible = false;
    this.turntable.visible = true;
    this.turntable.update(display, seconds);
    const turntableArea = this.turntableArea?.getBoundingClientRect() ?? this.#screen;
    const framing = this.turntable.exhibit?.framing;
    this.camera.frameTurntable(TURNTABLE_POSITION, turntableArea, this.#screen, framing);
  }

  /** A PNG of the turntable at this angle, in the best quality whatever the settings. */
  photograph(width: number, height: number, angle: number): Promise<Blob | null> {
    const frame = new DOMRect(0, 0, width, height);
    this.turntable.exhibit?.update(Infinity, 0);
    this.turntable.plate.rotation.y = angle;
    this.camera.frameTurntable(TURNTABLE_POSITION, frame, frame, this.turntable.exhibit?.framing);
    this.stage.resize(width, height, PHOTO_QUALITY);
    this.stage.forgetShadows();
    this.#paint(0);
    return new Promise((give) => this.stage.renderer.domElement.toBlob(give));
  }

  /** A portrait stalls the GPU: menus take one a frame, and a battle only its own, all at once. */
  draw(now: number, inPlay: boolean): void {
    const { width, height } = this.#screen;
    if (width < 1 || height < 1 || this.stage.renderer.getContext().isContextLost()) return;
    const enemyCount = this.battlefield.visible ? this.battlefield.enemyCount : 0;
    this.stage.resize(width, height, this.quality.renderOptions(enemyCount));
    if (inPlay) while (this.portraits.takeOne([...this.#carried, ...this.#guests]));
    else this.portraits.takeOne(this.portraitSlots);
    this.#paint(now);
  }

  #paint(now: number): void {
    const picture = this.stage.renderer.domElement;
    const pixelsPerUnit = this.camera.pixelsPerUnit(picture.height);
    this.#diorama.update(this.camera, pixelsPerUnit);
    this.battlefield.chooseDetail(pixelsPerUnit, picture.width * picture.height);
    this.stage.draw(this.camera.subject, this.camera.reach, now);
  }
}
