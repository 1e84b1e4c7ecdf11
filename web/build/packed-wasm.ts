// Compresses WebAssembly modules at build time, since a static host may send them as they are.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { posix, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import type { Plugin } from "vite";

const PACKED = "virtual:packed-";

/** `virtual:packed-NAME` is the address of that WebAssembly module, compressed. */
export function packedWasm(): Plugin {
  return {
    name: "packed-wasm",
    resolveId: (id) => (id.startsWith(PACKED) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${PACKED}`)) return;
      const name = id.slice(PACKED.length + 1);
      const [module, packed] = [
        resolve(`generated/wasm/${name}_bg.wasm`),
        `generated/packed/${name}-engine.bin`,
      ];
      this.addWatchFile(module);
      await mkdir(posix.dirname(packed), { recursive: true });
      // Not gzip, which some hosts recognise and have the browser unpack before the page does.
      await writeFile(packed, deflateSync(await readFile(module), { level: 9 }));
      return `export { default } from "/${packed}?url";`;
    },
  };
}
