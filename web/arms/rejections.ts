// Says why the engine refused a replay, a mod or a link, in the player's language.

import type { Rejection } from "../generated/types/arms/Rejection.ts";
import { complain } from "../ui/notices.ts";
import { causeOf, fill } from "../ui/words.ts";
import { words } from "./words.ts";

/** Shows the error. `what` names the refused file; without it, the page's link was refused. */
export function showRejection(error: unknown, what?: string): void {
  const { rejections } = words.value;
  const template = what === undefined ? rejections.link : rejections.file;
  complain(fill(template, { file: what?.slice(0, 80) ?? "", reason: reasonOf(error) }));
}

/** The engine throws a Rejection as JSON text. Any other error has its own words. */
function reasonOf(error: unknown): string {
  if (typeof error !== "string") return causeOf(error);
  const rejection: Rejection = JSON.parse(error);
  return fill(words.value.rejections[rejection.reason], rejection);
}
