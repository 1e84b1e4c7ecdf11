// What the page can ask of the engine about an evening of play.

import { type Campaign, qr_code } from "../../generated/wasm/world.js";
import type { Edit, RecordId } from "../engine/types.ts";
import type * as T from "./types.ts";

export const tableCalls = (current: () => Campaign) => ({
  prepareEvening: (order: T.EveningOrder): Edit =>
    JSON.parse(current().prepare_evening(JSON.stringify(order))),
  usualEvening: (): T.Evening => JSON.parse(current().usual_evening()),
  pack: (): T.Pack | null => JSON.parse(current().pack()),
  printPack: (forPlayers: boolean, isGrey: boolean) => current().print_pack(forPlayers, isGrey),
  played: (keys: string[], isOver: boolean): Edit => JSON.parse(current().played(keys, isOver)),
  improvise: (wanted: T.Wanted, variant: number): T.Improvised =>
    JSON.parse(current().improvise(wanted, variant)),
  keepImprovised: (keepsake: T.Keepsake): Edit =>
    JSON.parse(current().keep_improvised(JSON.stringify(keepsake))),
  tableNotes: (): [id: string, text: string] | null => JSON.parse(current().table_notes()),
  jot: (text: string): Edit => JSON.parse(current().jot(text)),
  fifthEdition: (record: RecordId): T.Foe | null =>
    JSON.parse(current().fifth_edition(JSON.stringify(record))),
  card: (record: RecordId): T.Card | null => JSON.parse(current().card(JSON.stringify(record))),
  stage: (order: T.StageOrder): T.Stage => JSON.parse(current().stage(JSON.stringify(order))),
  qrCode: (text: string) => qr_code(text),
});
