// Fetches a WebAssembly module that the build has compressed.

export async function fetchPackedModule(address: string): Promise<Response> {
  const { ok, status, body } = await fetch(address);
  if (!ok) throw new Error(`HTTP ${status}`);
  const code = body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(code, { headers: { "content-type": "application/wasm" } });
}
