// A warm key light from the lamp's side, and a soft room around it.

import { DirectionalLight, PMREMGenerator, type Scene, Vector3, type WebGLRenderer } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

const TOWARDS_LAMP = new Vector3(-32, 42, 16);
/** Turns the room's brightest window to the lamp's side, and off the middle of every face. */
const ROOM_TURN = -0.75;
const SHADOW_TEXELS = 2048;

export class Lights {
  readonly #key = new DirectionalLight("#ffe2bc", 2.7);
  readonly #scenes: Scene[];
  #hasEnvironment = false;

  constructor(renderer: WebGLRenderer, scene: Scene) {
    this.#scenes = [scene];
    this.#key.position.copy(TOWARDS_LAMP);
    this.#key.castShadow = true;
    this.#key.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.#key.shadow.normalBias = 0.04;
    this.#key.shadow.radius = 3;
    scene.add(this.#key, this.#key.target);
    scene.environmentIntensity = 0.36;
    scene.environmentRotation.y = ROOM_TURN;

    // The room exists only on the GPU, so a lost context takes it along.
    renderer.domElement.addEventListener("webglcontextrestored", () => {
      this.#hasEnvironment = false;
    });
  }

  set shadows(on: boolean) {
    this.#key.shadow.intensity = on ? 0.85 : 0;
  }

  /** With shadows off the map is still made once, because the shaders read it. */
  get needsShadows(): boolean {
    return this.#key.shadow.intensity > 0 || !this.#key.shadow.map;
  }

  follow(focus: Vector3, reach: number): void {
    const { camera } = this.#key.shadow;
    camera.left = camera.bottom = -reach;
    camera.right = camera.top = reach;
    camera.far = TOWARDS_LAMP.length() * 2;
    camera.updateProjectionMatrix();
    // Moving by whole texels keeps shadow edges from crawling.
    const texel = (2 * reach) / SHADOW_TEXELS;
    const centre = this.#key.target.position.copy(focus);
    centre.applyQuaternion(camera.quaternion.clone().invert());
    centre.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    this.#key.position.addVectors(centre, TOWARDS_LAMP);
  }

  addLightsTo(scene: Scene): void {
    const key = new DirectionalLight(this.#key.color, this.#key.intensity);
    key.position.copy(TOWARDS_LAMP).setZ(40);
    scene.add(key);
    scene.environment = this.#scenes[0]?.environment ?? null;
    scene.environmentIntensity = 0.45;
    scene.environmentRotation.y = ROOM_TURN;
    this.#scenes.push(scene);
  }

  /** Renders the room when a frame first needs it, so that the menus respond before that. */
  renderEnvironment(renderer: WebGLRenderer): void {
    if (this.#hasEnvironment) return;
    this.#hasEnvironment = true;
    const room = new RoomEnvironment();
    const generator = new PMREMGenerator(renderer);
    const { texture } = generator.fromScene(room, 0.04, 0.1, 100, { size: 128 });
    for (const scene of this.#scenes) scene.environment = texture;
    generator.dispose();
    room.dispose();
  }
}
