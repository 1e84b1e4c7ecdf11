// Takes our GLB files apart and puts them together again.

import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";

export function documentOf(glb) {
  return JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)).toString());
}

export function binaryOf(glb) {
  return glb.subarray(28 + glb.readUInt32LE(12));
}

/** The same model uncompressed. The Khronos validator cannot decode meshopt, and skips its data. */
export async function unpack(glb) {
  await MeshoptDecoder.ready;
  const document = documentOf(glb);
  const packed = binaryOf(glb);
  const plain = Buffer.alloc(document.buffers[1].byteLength);
  for (const view of document.bufferViews) {
    const { byteOffset, byteLength, byteStride, count, mode } =
      view.extensions.EXT_meshopt_compression;
    const source = packed.subarray(byteOffset, byteOffset + byteLength);
    MeshoptDecoder.decodeGltfBuffer(
      plain.subarray(view.byteOffset),
      count,
      byteStride,
      source,
      mode,
    );
    Object.assign(view, { buffer: 0, extensions: undefined });
  }
  document.buffers = [{ byteLength: plain.length }];
  document.extensionsUsed = document.extensionsRequired = ["KHR_mesh_quantization"];
  return assemble(document, plain);
}

export function assemble(document, binary) {
  const json = JSON.stringify(document);
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer);
  return Buffer.concat([
    ...[Buffer.from("glTF"), word(2), word(28 + text.length + binary.length)],
    ...[word(text.length), Buffer.from("JSON"), text],
    ...[word(binary.length), Buffer.from("BIN\0"), binary],
  ]);
}
