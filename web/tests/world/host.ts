// A plain static host, as GitHub Pages is: the built site under a sub-path, uncompressed.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

const BASE = "/someone/oddforge/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".png": "image/png",
  ".txt": "text/plain",
};

export const SITE = resolve(import.meta.dirname, "../../generated/site");

export class Host {
  /** Contents to serve in place of the site's, by path. Null is a missing file. */
  replaced = new Map<string, string | Buffer | null>();
  /** The size of each file that was sent. */
  sent = new Map<string, number>();
  isDown = false;
  url = "";

  #server = createServer((request, response) => {
    if (this.isDown) return response.destroy();
    const { pathname } = new URL(request.url, this.url);
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    const path = pathname.slice(BASE.length).replace(/(^|\/)$/, "$1index.html");
    const body = pathname.startsWith(BASE) ? this.file(path) : null;
    if (body === null) return response.writeHead(404).end();
    this.sent.set(path, Buffer.byteLength(body));
    response
      .writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" })
      .end(body);
  });

  file(path: string) {
    if (this.replaced.has(path)) return this.replaced.get(path);
    return existsSync(join(SITE, path)) ? readFileSync(join(SITE, path)) : null;
  }

  configure(settings: object) {
    this.replaced.set(
      "world/cloud-config.js",
      `window.WORLDFORGE_CONFIG = ${JSON.stringify(settings)};`,
    );
  }

  /** Adds a script to a page, as itch.io does to each upload's index.html. */
  appendScript(page: string) {
    this.replaced.set(page, `${this.file(page)}<script>window.addedByHost = true</script>`);
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}${BASE}`;
  }

  close() {
    this.#server.closeAllConnections();
    this.#server.close();
  }
}
