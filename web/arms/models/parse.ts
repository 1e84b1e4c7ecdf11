// GLB bytes to a scene. Each decoder is fetched only when a file names its extension.

import { LoadingManager, type Object3D, type WebGLRenderer } from "three";

export async function parse(bytes: ArrayBuffer, renderer: WebGLRenderer): Promise<Object3D> {
  const jsonLength = new DataView(bytes).getUint32(12, true);
  const json = new TextDecoder().decode(new Uint8Array(bytes, 20, jsonLength));

  // The loader only logs a texture that it cannot decode, and goes on without it.
  let whole = true;
  const manager = new LoadingManager(undefined, undefined, () => {
    whole = false;
  });
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const loader = new GLTFLoader(manager);

  if (json.includes("_meshopt_compression")) {
    const { MeshoptDecoder } = await import("three/addons/libs/meshopt_decoder.module.js");
    loader.setMeshoptDecoder(MeshoptDecoder);
  }
  if (json.includes("KHR_draco_mesh_compression")) {
    const { DRACOLoader, DRACO_GLTF_CONFIG } = await import("three/addons/loaders/DRACOLoader.js");
    loader.setDRACOLoader(new DRACOLoader(manager).setDecoderPath(DRACO_GLTF_CONFIG));
  }
  if (json.includes("KHR_texture_basisu")) {
    const { KTX2Loader } = await import("three/addons/loaders/KTX2Loader.js");
    loader.setKTX2Loader(new KTX2Loader(manager).detectSupport(renderer));
  }

  try {
    const { scene } = await loader.parseAsync(bytes, "");
    if (!whole) throw new Error("a texture cannot be decoded");
    return scene;
  } finally {
    loader.dracoLoader?.dispose();
    loader.ktx2Loader?.dispose();
  }
}
