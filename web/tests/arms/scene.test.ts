// The camera, the quality levels and the placing of toys, none of which needs WebGL.

import "./node.ts";
import { Matrix4, Vector3 } from "three";
import { beforeEach, expect, test } from "vitest";
import { Fight, statusOf, table } from "../../arms/engine.ts";
import { Crowd } from "../../arms/models/crowd.ts";
import { ModelLibrary } from "../../arms/models/library.ts";
import { EMPTY_MODEL, triangles } from "../../arms/models/model.ts";
import { changeSettings } from "../../arms/saved.ts";
import { Battlefield } from "../../arms/scene/battlefield.ts";
import { Camera } from "../../arms/scene/camera.ts";
import { Quality } from "../../arms/scene/quality.ts";
import { Diorama } from "../../arms/stage/diorama.ts";
import { media, replaced } from "./node.ts";

const WIDE = { width: 1440, height: 900 };
const UPRIGHT = { width: 320, height: 568 };

beforeEach(() => media.clear());

test("quality drops when frames stay slow, but not for one long frame", () => {
  const quality = new Quality();
  const after = (frames) => {
    for (const frame of frames) quality.observe(frame);
    return quality.renderOptions(0).name;
  };
  expect(after([900, ...Array(300).fill(16.7)])).toBe("high");
  expect(after(Array(300).fill(33.3))).toBe("medium");
  expect(after(Array(100).fill(60))).toBe("low");
});

test("upright, an enemy 9 units to either side is on screen", () => {
  const camera = new Camera();
  camera.open();
  camera.follow(new Vector3(), false, UPRIGHT, 2);
  camera.updateMatrixWorld();
  const across = new Vector3(9, 0, 0).project(camera).x;
  expect(across).toBeGreaterThan(0.8);
  expect(across).toBeLessThan(1);
});

test("the camera shakes, unless motion is reduced or shake is turned off", () => {
  const sway = () => {
    const camera = new Camera();
    camera.shake(1);
    camera.follow(new Vector3(), false, WIDE, 1 / 60);
    return Math.abs(camera.position.x - camera.subject.x);
  };
  expect(sway()).toBeGreaterThan(0.001);
  media.add("(prefers-reduced-motion: reduce)");
  expect(sway()).toBe(0);
  media.clear();
  changeSettings({ shake: false });
  expect(sway()).toBe(0);
});

test("a tall weapon leans away from the camera all round its orbit", async () => {
  const models = new ModelLibrary();
  await models.load(["weapon:plunger"]);
  // With this seed the bot takes the plungers.
  const fight = new Fight(JSON.stringify({ loadout: table.default_loadout }), "7");
  fight.handTo("skilled");
  for (let tick = 0; tick < 30 * 60; tick++) fight.step(0, 0, false, false, 0);
  const battlefield = new Battlefield(models, new Camera());
  battlefield.update(fight, statusOf(fight), 1, 0);

  const plunger = models.model("weapon:plunger");
  const [mesh] = battlefield.children.find(({ model }) => model === plunger).children;
  expect(mesh.count).toBeGreaterThanOrEqual(4);
  const placed = new Matrix4();
  for (let copy = 0; copy < mesh.count; copy++) {
    mesh.getMatrixAt(copy, placed);
    expect(new Vector3(0, 1, 0).transformDirection(placed).z).toBeLessThan(-0.4);
  }
});

test.each([
  ["a horde's monster is drawn for its whole kind", false, 2],
  ["a chief's monster is drawn for the giant alone", true, 1],
])("%s", (_what, chief, crowds) => {
  const foe = { name: "", toy: "crown-bear", chief, look: "CODE" };
  const quest = { world: "", id: "", name: "", stakes: "", level: 1, foe };
  const fight = new Fight(JSON.stringify({ loadout: table.default_loadout, quest }), "7");
  const asked = [];
  const models = { model: (slot) => asked.push(slot) && EMPTY_MODEL };
  const battlefield = new Battlefield(models, new Camera());
  battlefield.open(table.default_loadout, quest);
  battlefield.update(fight, statusOf(fight), 1, 0);
  expect(asked.filter((slot) => slot.includes("~"))).toEqual(
    Array(crowds).fill("enemy:crown-bear~CODE"),
  );
});

test("every prop is seen in play, and none ever hides a part of the arena", async () => {
  const LIMIT = 23;
  const [models, camera] = [new ModelLibrary(), new Camera()];
  const diorama = new Diorama(LIMIT, (slot) => models.model(slot));
  await models.load(diorama.slots);
  const props = diorama.slots.filter((slot) => !/bench|frame/.test(slot));
  const [point, placed, eye] = [new Vector3(), new Matrix4(), camera.position];
  const [seen, hiding] = [new Set(), new Set()];

  const judge = (slot, mesh) => {
    const positions = mesh.geometry.getAttribute("position");
    for (let copy = 0; copy < mesh.count; copy++) {
      mesh.getMatrixAt(copy, placed);
      for (let vertex = 0; vertex < positions.count; vertex += 5) {
        point.fromBufferAttribute(positions, vertex).applyMatrix4(placed);
        // The spot on the mat that is behind this vertex.
        const onwards = eye.y / (eye.y - point.y);
        const behind = ["x", "z"].map((axis) => eye[axis] + (point[axis] - eye[axis]) * onwards);
        point.project(camera);
        if (Math.max(Math.abs(point.x), Math.abs(point.y), Math.abs(point.z)) > 1) continue;
        seen.add(slot);
        if (behind.every((along) => Math.abs(along) <= LIMIT)) hiding.add(slot);
      }
    }
  };

  const marks = [-1, -0.5, 0, 0.5, 1].map((share) => share * LIMIT);
  for (const screen of [WIDE, UPRIGHT]) {
    for (const [x, z] of marks.flatMap((x) => marks.map((z) => [x, z]))) {
      camera.follow(new Vector3(x, 0, z), false, screen, 10);
      diorama.update(camera, Infinity);
      for (const slot of props) {
        const crowd = diorama.children.find(({ model }) => model === models.model(slot));
        for (const mesh of crowd.children) judge(slot, mesh);
      }
    }
  }
  const ids = ["boxes", "lamp", "spools", "tool-roll", "train", "tray"];
  expect([...seen].sort()).toEqual(ids.map((id) => `prop:${id}`));
  expect([...hiding]).toEqual([]);
});

test("a crowd has fewer triangles the smaller it is on screen, unless one copy is a giant", async () => {
  const models = new ModelLibrary();
  await models.load(["enemy:red-chomper"]);
  const crowd = new Crowd(() => models.model("enemy:red-chomper"));
  const drawn = (pixelsPerUnit, scale = 1) => {
    crowd.begin(1);
    crowd.place({ x: 0, y: 0, z: 0, yaw: 0, scale });
    crowd.end();
    return crowd.chooseDetail(pixelsPerUnit);
  };
  const [whole, desktop, phone] = [1000, 60, 20].map((pixels) => drawn(pixels));
  expect(whole).toBe(triangles(crowd.model));
  expect(desktop).toBeLessThan(whole);
  expect(phone).toBeLessThan(whole / 3);
  expect(phone).toBeGreaterThan(200);
  expect(drawn(20, 3)).toBe(desktop);
});

test("a file that is late has a placeholder until it arrives", async () => {
  const path = "models/sculpt/prop-lamp.glb";
  let arrive = () => {};
  const arrival = new Promise((resolve) => {
    arrive = resolve;
  });
  replaced.set(path, async () => {
    await arrival;
    replaced.delete(path);
    return fetch(new URL(path, document.baseURI));
  });
  const models = new ModelLibrary();
  await models.load(["prop:lamp"], 1);
  expect(triangles(models.model("prop:lamp"))).toBeLessThan(1000);
  arrive();
  await models.load(["prop:lamp"]);
  expect(triangles(models.model("prop:lamp"))).toBeGreaterThan(5000);
});
