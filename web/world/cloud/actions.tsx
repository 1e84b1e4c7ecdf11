// What the buttons of a signed-in account do, and what they report.

import { confirmed } from "../components/dialog.tsx";
import { describeMerge } from "../merge.tsx";
import { announce, complain } from "../notices.ts";
import { saveNow } from "../session.ts";
import { formatNumber, type Phrase, say } from "../words.ts";
import type { Account } from "./account.ts";
import * as copies from "./copies.ts";

/** Shows `news`, and then each of `problems` that affected a world, with those names. */
function report(news: string, problems: [Phrase, names: string[]][]): void {
  const sentences = problems
    .filter(([, names]) => names.length > 0)
    .map(([phrase, names]) => say(phrase, { names: names.join(", ") }));
  if (sentences.length > 0) complain(sentences.join(" "), news);
  else announce(news);
}

export async function upload(account: Account) {
  await saveNow();
  const { sent, same, newer, forked, tooLarge } = await copies.upload(account);
  report(say("uploaded", { sent: formatNumber(sent), same: formatNumber(same) }), [
    ["cloudNewer", newer],
    ["cloudForked", forked],
    ["cloudTooLarge", tooLarge],
  ]);
}

export async function merge(account: Account) {
  await saveNow();
  const { tally, damaged, tooLarge } = await copies.merge(account);
  if (!tally) return;
  report(describeMerge(tally), [
    ["cloudDamaged", damaged],
    ["cloudTooLarge", tooLarge],
  ]);
}

export async function deleteCopies(account: Account) {
  if (!(await confirmed(say("deleteCopies"), <p>{say("deleteCopiesAbout")}</p>, say("delete"))))
    return;
  await copies.deleteAll(account);
  announce(say("copiesDeleted"));
}

export async function signOut(account: Account) {
  await account.signOut();
  announce(say("signedOut"));
}
