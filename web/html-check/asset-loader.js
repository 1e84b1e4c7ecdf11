// Goes into a bundled game that builds the addresses of its files as it runs, and answers those
// addresses from the bundle. `assets` has a data: address for each path.
export function serveAssets(assets) {
  const folder = document.baseURI.replace(/[^/]*([?#].*)?$/, "");
  const served = (address) => {
    const written = String(address);
    const relative = folder && written.startsWith(folder) ? written.slice(folder.length) : written;
    const url = URL.parse(relative, "bundle://game/");
    const path =
      url?.protocol === "bundle:" ? decodeURI(url.pathname).replace(/\/+/g, "/").slice(1) : "";
    return Object.hasOwn(assets, path) ? assets[path] : address;
  };
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement, HTMLSourceElement]) {
    const source = Object.getOwnPropertyDescriptor(prototype, "src");
    Object.defineProperty(prototype, "src", {
      ...source,
      set(address) {
        source.set.call(this, served(address));
      },
    });
  }
  const open = XMLHttpRequest.prototype.open;
  XMLHttpRequest.prototype.open = function (method, address, ...rest) {
    return open.call(this, method, served(address), ...rest);
  };
  const withAddress = ([address, ...rest]) => (address ? [served(address), ...rest] : []);
  for (const name of ["fetch", "Audio", "Request"]) {
    window[name] = new Proxy(window[name], {
      apply: (target, _, values) => Reflect.apply(target, window, withAddress(values)),
      construct: (target, values) => Reflect.construct(target, withAddress(values)),
    });
  }
}
