declare module "virtual:world-engine" {
  /** The address of the engine's WebAssembly, compressed with gzip. */
  const url: string;
  export default url;
}
