// A card for the players, with the QR code that takes it to their phones.

import { textOf, toFragment } from "../../handout/link.ts";
import { phoneAddress } from "../../ui/address.ts";
import { ask } from "../engine/client.ts";
import type { RecordId } from "../engine/types.ts";
import { isHosted } from "../hosting.ts";
import { say } from "../words.ts";
import type { Card } from "./types.ts";

/** The blank squares around a code, which a camera needs. */
const QUIET_ZONE = 4;

export interface CodedCard extends Card {
  /** Empty if the card is too long for a code. */
  squares: Uint8Array;
  /** Undefined where phones cannot reach the site, and the code is plain text. */
  link?: string;
}

/** A record as the players' view has it, or null if they do not know it. */
export async function codedCard(record: RecordId): Promise<CodedCard | null> {
  const card = await ask("card", record);
  if (!card) return null;
  const page = isHosted ? phoneAddress("handout/") : undefined;
  const link = page && `${page}#${toFragment(textOf(card))}`;
  return { ...card, link, squares: await ask("qrCode", link ?? textOf(card)) };
}

export function CardView({ card: { title, paragraphs, squares } }: { card: CodedCard }) {
  const side = Math.sqrt(squares.length);
  const path = Array.from(squares, (isDark, at) =>
    isDark ? `M${at % side} ${Math.floor(at / side)}h1v1h-1z` : "",
  );
  const [low, size] = [-QUIET_ZONE, side + 2 * QUIET_ZONE];
  return (
    <div class="players-card">
      <div>
        <h2>{title}</h2>
        {paragraphs.map((text, index) => (
          <p key={index}>{text}</p>
        ))}
      </div>
      {side > 0 && (
        <svg
          viewBox={`${low} ${low} ${size} ${size}`}
          role="img"
          aria-label={say("qrCode")}
          shape-rendering="crispEdges"
        >
          <rect x={low} y={low} width={size} height={size} fill="#fff" />
          <path d={path.join("")} fill="#000" />
        </svg>
      )}
    </div>
  );
}
