// The map at the table: the evening's site, whose rooms a tap reveals, or its town.

import { ask } from "../engine/client.ts";
import type { RecordId } from "../engine/types.ts";
import { applyEdit } from "./prepare.tsx";

export async function revealRoom(_site: RecordId, room: number, _isRevealed: boolean) {
  await applyEdit(() => ask("played", [`room${room}`], false));
}

export function TableMap(_: { site?: RecordId; town: string }) {
  return null;
}
