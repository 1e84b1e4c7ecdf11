// An unsaved edit is never replaced by an edit of another version that has the same id.

import { expect, test } from "vitest";
import { draftOf, keepDraft } from "../../studio/editor/drafts.ts";
import { recall, remember } from "../../studio/remembered.ts";

test("versions that share an id each keep their own draft", () => {
  keepDraft("moth-1-v2", "mine", "mine, edited");
  keepDraft("moth-1-v2", "theirs", "theirs, edited");
  keepDraft("moth-1-v2", "theirs", "theirs");
  expect([draftOf("moth-1-v2", "mine"), draftOf("moth-1-v2", "theirs")]).toEqual([
    "mine, edited",
    "theirs",
  ]);
});

test("a draft that the first release kept is found, and can be reverted", () => {
  remember("draft.moth-1-v3", "rules\0rules, edited");
  expect(draftOf("moth-1-v3", "rules")).toBe("rules, edited");
  keepDraft("moth-1-v3", "rules", "rules");
  expect([draftOf("moth-1-v3", "rules"), recall("draft.moth-1-v3")]).toEqual(["rules", null]);
});
