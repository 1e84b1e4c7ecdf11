// Where the props stand, judged from the battle's own camera and the models' own vertices.

import { expect, test } from "../workshop.ts";

test.use({ viewport: { width: 360, height: 240 } });

/** Runs in the page. Walks the hero round the limit, on a wide screen and on a tall one. */
async function survey() {
  const LIMIT = 23;
  const { camera, stage, wardrobe } = window.probe.game.theatre;
  const diorama = stage.scene.children.find((child) => child.slots);
  const slots = diorama.slots.filter((slot) => !/bench|frame/.test(slot));
  await wardrobe.load(diorama.slots);
  const [point, placed, eye] = [camera.position.clone(), camera.matrix.clone(), camera.position];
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
  for (const screen of [new DOMRect(0, 0, 1440, 900), new DOMRect(0, 0, 320, 568)]) {
    for (const [x, z] of marks.flatMap((x) => marks.map((z) => [x, z]))) {
      camera.follow(point.set(x, 0, z), false, screen, 10);
      camera.updateProjectionMatrix();
      diorama.update(camera);
      for (const slot of slots) {
        const crowd = diorama.children.find(({ model }) => model === wardrobe.model(slot));
        for (const mesh of crowd.children) judge(slot, mesh);
      }
    }
  }
  return { seen: [...seen].sort(), hiding: [...hiding] };
}

test("every prop is seen in play, and none ever hides a part of the arena", async ({ page }) => {
  await page.goto("arms/?probe");
  await page.waitForFunction(() => window.probe);
  const props = ["boxes", "lamp", "spools", "tool-roll", "train", "tray"];
  expect(await page.evaluate(survey)).toEqual({
    seen: props.map((id) => `prop:${id}`),
    hiding: [],
  });
});
