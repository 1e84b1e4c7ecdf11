declare module "virtual:packed-*" {
  /** The address of a WebAssembly module, compressed with gzip. */
  const url: string;
  export default url;
}
