// The soft contact shadow under each prop, where the room's light does not reach.

import { InstancedMesh, Matrix4, PlaneGeometry, ShaderMaterial, Vector3 } from "three";

/** How much wider than its prop a shadow is when it has faded to nothing. */
const SPREAD = 1.35;

const SHADER = {
  vertexShader: `
    varying vec2 across;
    void main() {
      across = uv * 2.0 - 1.0;
      gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `
    varying vec2 across;
    void main() {
      float away = sqrt(length(across * across));
      gl_FragColor = vec4(0.012, 0.004, 0.0, 0.62 * (1.0 - smoothstep(0.3, 1.0, away)));
    }`,
};

const matrix = new Matrix4();
const size = new Vector3();

export class ContactShadows extends InstancedMesh {
  constructor(capacity: number) {
    const square = new PlaneGeometry(SPREAD, SPREAD).rotateX(-Math.PI / 2);
    super(
      square,
      new ShaderMaterial({ ...SHADER, transparent: true, depthWrite: false }),
      capacity,
    );
    this.frustumCulled = false;
  }

  /** Adds one. Setting `count` to 0 clears them. */
  lay(x: number, z: number, yaw: number, width: number, depth: number): void {
    matrix.makeRotationY(yaw).scale(size.set(width, 1, depth));
    this.setMatrixAt(this.count++, matrix.setPosition(x, 0, z));
    this.instanceMatrix.needsUpdate = true;
  }
}
