// The app's words, its timing, and the host's settings.

import { expect, test, vi } from "vitest";
import { forgingDuration } from "../../world/screens/forging-duration.ts";
import { jwt } from "./gateway-auth.ts";
import { phraseFiles, wordsOf } from "./words.ts";

test("every language has every word, with the same blanks", () => {
  const blanks = (language: string) => {
    return JSON.parse(
      JSON.stringify(wordsOf(language), (_, value) =>
        typeof value === "string" ? (value.match(/\{\w+\}/g) ?? []).sort().join() : value,
      ),
    );
  };
  expect(blanks("pt-BR")).toEqual(blanks("en"));
});

test("no two files give the same phrase", () => {
  const keys = phraseFiles("en").flatMap(Object.keys);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("the forge screen lasts from 12 to 23 seconds", () => {
  expect([0, 1].map(forgingDuration)).toEqual([12_000, 23_000]);
});

test("the cloud copy takes a public key, and refuses a secret one", async () => {
  const url = "https://example.invalid";
  const cloudWith = async (supabaseKey: string) => {
    vi.stubGlobal("WORLDFORGE_CONFIG", { supabaseUrl: url, supabaseKey });
    vi.stubGlobal("location", new URL(url));
    vi.resetModules();
    return (await import("../../world/cloud/config.ts")).cloud;
  };
  for (const key of ["sb_secret_abc", jwt({ role: "service_role" })])
    expect(await cloudWith(key)).toEqual({ refused: "cloudSecretKey" });
  for (const key of ["sb_publishable_abc", jwt({ role: "anon" })])
    expect(await cloudWith(key)).toEqual({ url, key });
});
