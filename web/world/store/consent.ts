// The one essential cookie, which remembers that the storage notice was read.

import { signal } from "@preact/signals";
import { local } from "../../ui/storage.ts";

const COOKIE = "worldforge_notice";
const FALLBACK = "worldforge.notice-until";
const SECONDS = 180 * 24 * 60 * 60;

function hasCookie(): boolean {
  try {
    return document.cookie.split("; ").includes(`${COOKIE}=essential`);
  } catch {
    return false;
  }
}

function setCookie(seconds: number): void {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and a recent browser
    document.cookie = `${COOKIE}=essential; Max-Age=${seconds}; SameSite=Strict${secure}`;
  } catch {
    // A sandboxed frame has no cookies, and the caller falls back on local storage.
  }
}

export const noticeRead = signal(hasCookie() || Number(local.get(FALLBACK)) > Date.now());

export function acknowledgeNotice(): void {
  setCookie(SECONDS);
  if (!hasCookie()) local.set(FALLBACK, String(Date.now() + SECONDS * 1000));
  noticeRead.value = true;
}

export function forgetNotice(): void {
  setCookie(0);
  local.set(FALLBACK, null);
  noticeRead.value = false;
}
