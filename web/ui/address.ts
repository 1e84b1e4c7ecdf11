// Builds the addresses of the site's pages, for this device and for links that are shared.

declare global {
  interface Window {
    /** Set by the site's public-url.js, which its host may edit. */
    ODDFORGE_PUBLIC_URL?: unknown;
    /** Added to that script by `oddforge serve --lan`. */
    ODDFORGE_LAN_URL?: string;
  }
}

/** The address of a page such as "arms/": on the host's public address, or else on this site's. */
export function publicAddress(page: string): string {
  const base = publicBase();
  return base ? new URL(page, base).href : ownAddress(page);
}

/** The address at which a phone in the room can open a page, if there is one. */
export function phoneAddress(page: string): string | undefined {
  const address = publicAddress(page);
  if (!isLocalOnly(address)) return address;
  return window.ODDFORGE_LAN_URL && new URL(page, window.ODDFORGE_LAN_URL).href;
}

/** The address of a page on the current host. The calling page is one folder below the root. */
export function ownAddress(page: string): string {
  const address = new URL(`../${page}`, location.href);
  // Some hosts, itch.io among them, serve no folder's index.
  if (location.pathname.endsWith("/index.html")) {
    address.pathname = address.pathname.replace(/\/$/, "/index.html");
  }
  return address.href;
}

/** Whether no other device can open this address. */
export function isLocalOnly(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "file:" || /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

function publicBase(): string | undefined {
  const given = String(window.ODDFORGE_PUBLIC_URL ?? "").trim();
  const isWeb = /^https?:\/\//i.test(given) && URL.canParse(given);
  return isWeb ? given.replace(/\/*([?#].*)?$/, "/") : undefined;
}
