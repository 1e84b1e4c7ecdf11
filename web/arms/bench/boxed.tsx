// The toy in its box, and the ways to pass it on: a link, a picture, its model and its recipe.

import { Box, Camera, FileBraces, type IconNode } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isLocalOnly } from "../../ui/address.ts";
import { saveAs, stemOf } from "../../ui/download.ts";
import { Icon } from "../../ui/icon.tsx";
import { announce, complain } from "../../ui/notices.ts";
import { causeOf, fill } from "../../ui/words.ts";
import { RECIPE_ENDING } from "../files.ts";
import { idOf } from "../models/slots.ts";
import { ToyName } from "../screens/own-toys.tsx";
import { useGame } from "../screens/parts.tsx";
import { Link } from "../screens/share-buttons.tsx";
import { mesh } from "../toys/mesher.ts";
import { fileOf } from "../toys/recipes.ts";
import { isSameToy, shelf, type Toy } from "../toys/shelf.ts";
import { linkToToy } from "../toys/toy-links.ts";
import { describe, words } from "../words.ts";
import { ToyBox } from "./box.ts";
import { type BoxText, loadFonts } from "./box-print.ts";
import type { BenchExhibit } from "./exhibit.ts";
import type { Workpiece } from "./workpiece.ts";

/** Four by five is the tallest that feeds show whole. The angle is the turntable's. */
const PICTURE = { width: 1200, height: 1500, angle: -0.25 };

interface Props {
  piece: Workpiece;
  exhibit: BenchExhibit;
  isGift: boolean;
  onUnbox: () => void;
}

export function Boxed({ piece, exhibit, isGift, onUnbox }: Props): VNode {
  const { view } = useGame();
  const text = words.value.bench;
  const toy = piece.toy.value;
  const { recipe } = piece.state;
  const link = linkToToy(toy);
  const isBoxed = useBox(exhibit, boxTextOf(toy), Object.values(recipe.colours));
  const isReady = isBoxed && exhibit.progress.value === "finished";
  const isKept = shelf.value.some((it) => isSameToy(it, toy));

  const save = async (ending: string, contents: () => Promise<BlobPart | null> | string) => {
    const file = (stemOf(toy.name) || "toy") + ending;
    try {
      const made = await contents();
      if (!made) throw new Error(words.value.graphics.lost);
      saveAs(file, made);
      announce(fill(words.value.replay.saved, { file }));
    } catch (error) {
      complain(fill(text.notSaved, { file, reason: causeOf(error) }));
    }
  };
  const { width, height, angle } = PICTURE;
  const downloads: [IconNode, [string, string], () => Promise<void>][] = [
    [
      Camera,
      [text.picture, text.pictureLead],
      () => save(".png", () => view.photograph(width, height, angle)),
    ],
    [
      Box,
      [text.model, text.modelLead],
      () => save(".glb", () => mesh(toy.code, view.models.current.value)),
    ],
    [FileBraces, [text.recipe, text.recipeLead], () => save(RECIPE_ENDING, () => fileOf(recipe))],
  ];
  return (
    <>
      <p class="eyebrow">{isGift ? text.gift : text.fresh}</p>
      <h1>
        <ToyName toy={toy} />
      </h1>
      <p class="note">
        {roleOf(toy)} · {isKept ? text.isKept : text.isNotKept}
      </p>
      <div class="downloads">
        {downloads.map(([icon, [label, lead], action]) => (
          <button key={label} type="button" class="tile" disabled={!isReady} onClick={action}>
            <Icon of={icon} />
            <b>{label}</b> <small>{lead}</small>
          </button>
        ))}
      </div>
      <Link
        key={link}
        label={text.link}
        lead={isLocalOnly(link) ? text.localLink : text.linkLead}
        address={link}
      />
      <section class="extras">
        {!isKept && (
          <button type="button" class="button small on" onClick={() => piece.keep()}>
            {text.keep}
          </button>
        )}
        <button type="button" class="button small" onClick={onUnbox}>
          {text.unbox}
        </button>
      </section>
    </>
  );
}

/** Keeps the exhibit in a box while the caller is shown. Gives whether it is in it yet. */
function useBox(exhibit: BenchExhibit, text: BoxText, colours: string[]): boolean {
  const wanted = JSON.stringify([text, colours]);
  const [shown, setShown] = useState("");
  useEffect(() => {
    let isWanted = true;
    void loadFonts(text).then(() => {
      if (!isWanted) return;
      exhibit.box = new ToyBox(text, colours);
      setShown(wanted);
    });
    return () => {
      isWanted = false;
      exhibit.box = undefined;
    };
  }, [wanted]);
  return shown === wanted;
}

function roleOf({ slot }: Toy): string {
  return fill(words.value.bench.playsLike, { toy: describe(idOf(slot)).name });
}

function boxTextOf(toy: Toy): BoxText {
  const { bench, tagline } = words.value;
  const digest = [...toy.code].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const serialLabel = fill(bench.print.serial, { number: String(digest + 1).padStart(4, "0") });
  return {
    ...bench.print,
    name: toy.name,
    role: roleOf(toy),
    serial: digest,
    serialLabel,
    tagline,
  };
}
