// What the host has put in cloud-config.js.

import { parsed } from "../../ui/storage.ts";
import type { Phrase } from "../words.ts";

declare global {
  var WORLDFORGE_CONFIG: Record<string, unknown> | undefined;
}

function setting(name: string): string {
  const value = globalThis.WORLDFORGE_CONFIG?.[name];
  return typeof value === "string" ? value.trim() : "";
}

/** The unverified claims of a JSON Web Token. Any other text has none. */
export function claimsOf(token: string): Record<string, unknown> {
  try {
    return parsed(atob((token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/")));
  } catch {
    return {};
  }
}

/** Only these two kinds of key are bound by row-level security. */
function isPublic(key: string): boolean {
  return key.startsWith("sb_publishable_") || claimsOf(key).role === "anon";
}

function readCloud(): { url: string; key: string } | { refused: Phrase } | null {
  const [url, key] = [setting("supabaseUrl"), setting("supabaseKey")];
  if (!url && !key) return null;
  if (!isPublic(key)) return { refused: key ? "cloudSecretKey" : "cloudNoKey" };
  const isSafe = /^(https:\/\/[^/]|http:\/\/(localhost|127\.0\.0\.1)([:/]|$))/i.test(url);
  return isSafe ? { url, key } : { refused: "cloudBadUrl" };
}

export const cloud = readCloud();
/** The issues page of the repository that a GitHub Pages address belongs to, or else "". */
function issuesOfHost(): string {
  const [, owner] = /^([\w-]+)\.github\.io$/.exec(location.hostname) ?? [];
  const [, first] = /^\/([^/]+)\/world\//.exec(location.pathname) ?? [];
  return owner ? `https://github.com/${owner}/${first ?? location.hostname}/issues` : "";
}

export const contact = /^(https?:\/\/|mailto:)/i.test(setting("contact"))
  ? setting("contact")
  : issuesOfHost();
export const pix = setting("pix");
