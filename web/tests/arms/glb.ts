// Small GLB files for the import tests, and the measurements of an imported model.

/** A flat grid of `2 * cells²` triangles, 4 wide and 1 tall, far from the origin. */
export function plank(name = "plank.glb", change = () => {}, cells = 1) {
  const side = cells + 1;
  const points = new Float32Array(side * side * 3);
  const corners = new Uint32Array(cells * cells * 6);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = row * side + column;
      points.set([(4 * column) / cells, row / cells, 0], at * 3);
      if (row === cells || column === cells) continue;
      const square = [at, at + 1, at + side, at + 1, at + side + 1, at + side];
      corners.set(square, (row * cells + column) * 6);
    }
  }
  const binary = Buffer.concat([Buffer.from(points.buffer), Buffer.from(corners.buffer)]);
  const bounds = { min: [0, 0, 0], max: [4, 1, 0] };
  const document = {
    asset: { version: "2.0" },
    buffers: [{ byteLength: binary.length }],
    bufferViews: [
      { buffer: 0, byteLength: points.byteLength },
      { buffer: 0, byteOffset: points.byteLength, byteLength: corners.byteLength },
    ],
    accessors: [
      { bufferView: 0, count: side * side, type: "VEC3", componentType: 5126, ...bounds },
      { bufferView: 1, count: corners.length, type: "SCALAR", componentType: 5125 },
    ],
    materials: [{}],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    nodes: [{ mesh: 0, translation: [900, -40, 7] }],
    scenes: [{ nodes: [0] }],
  };
  change(document);
  const text = JSON.stringify(document);
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer);
  const header = [Buffer.from("glTF"), word(2), word(28 + json.length + binary.length)];
  const chunks = [word(json.length), Buffer.from("JSON"), json, word(binary.length)];
  return file(name, Buffer.concat([...header, ...chunks, Buffer.from("BIN\0"), binary]));
}

/** Gives the plank a texture from this address. */
export function textured(uri) {
  return (document) => {
    document.images = [{ uri }];
    document.textures = [{ source: 0 }];
    document.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
  };
}

export const ONE_PIXEL =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export function file(name, buffer) {
  return { name, buffer, mimeType: "model/gltf-binary" };
}

/** It also runs in the page, so it uses nothing from outside itself. */
export function measure({ parts, turns }) {
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  let triangles = 0;
  for (const { geometry } of parts) {
    triangles += geometry.index.count / 3;
    geometry.attributes.position.array.forEach((value, at) => {
      low[at % 3] = Math.min(low[at % 3], value);
      high[at % 3] = Math.max(high[at % 3], value);
    });
  }
  return { id: parts[0]?.geometry.uuid, low, high, triangles, turns };
}
