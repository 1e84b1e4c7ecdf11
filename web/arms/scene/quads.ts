// Many small squares in one draw call, each described by a few vec4s that a shader reads.

import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";

export class Quads extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly #rows: InstancedInterleavedBuffer;
  /** The part of the rows that is sent to the GPU. */
  readonly #used = { start: 0, count: 0 };

  /** Each of `columns` is a vec4 attribute. Squares past `capacity` are left out. */
  constructor(columns: string[], capacity: number, shader: ShaderMaterialParameters) {
    const material = new ShaderMaterial({ transparent: true, depthWrite: false, ...shader });
    super(new InstancedBufferGeometry(), material);
    const square = new PlaneGeometry(2, 2);
    this.geometry.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    const width = columns.length * 4;
    this.#rows = new InstancedInterleavedBuffer(new Float32Array(capacity * width), width);
    this.#rows.setUsage(DynamicDrawUsage);
    columns.forEach((name, index) => {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.#rows, 4, index * 4));
    });
    this.frustumCulled = false;
    this.wipe();
  }

  wipe(): void {
    this.geometry.instanceCount = 0;
    // To WebGL a count of 0 means all of it.
    this.#used.count = 1;
    this.#rows.updateRanges = [this.#used];
    this.#rows.needsUpdate = true;
  }

  protected push(...row: number[]): void {
    if (this.geometry.instanceCount >= this.#rows.count) return;
    this.#rows.array.set(row, this.geometry.instanceCount++ * this.#rows.stride);
    this.#used.count = this.geometry.instanceCount * this.#rows.stride;
  }
}
