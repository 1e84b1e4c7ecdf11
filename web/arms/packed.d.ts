declare module "virtual:packed-*" {
  /** The address of a WebAssembly module, compressed with deflate. */
  const url: string;
  export default url;
}
