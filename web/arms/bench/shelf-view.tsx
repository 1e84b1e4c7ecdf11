// The player's shelf: each toy can be put on the bench, or thrown away.

import { useSignal } from "@preact/signals";
import { Trash } from "lucide";
import type { VNode } from "preact";
import { FileInput } from "../../ui/file-input.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Modal } from "../../ui/modal.tsx";
import { fill } from "../../ui/words.ts";
import { openFile } from "../files.ts";
import { ToyName } from "../screens/own-toys.tsx";
import { useGame } from "../screens/parts.tsx";
import { Thumbnail } from "../screens/thumbnail.tsx";
import { type ShelvedToy, shelf, unshelve } from "../toys/shelf.ts";
import { words } from "../words.ts";
import type { Workpiece } from "./workpiece.ts";

export function ShelfView({ piece }: { piece: Workpiece }): VNode {
  const game = useGame();
  const text = words.value.bench;
  const doomed = useSignal<ShelvedToy | undefined>(undefined);
  const ask = (toy?: ShelvedToy) => (): void => {
    doomed.value = toy;
  };
  return (
    <>
      <p class="eyebrow">{text.name}</p>
      <h1>{text.shelfTitle}</h1>
      <p class="note">{shelf.value.length > 0 ? text.shelfLead : text.emptyShelf}</p>
      <ul class="shelf">
        {shelf.value.map((toy) => (
          <li key={toy.id}>
            <button
              type="button"
              class="tile"
              aria-current={toy.id === piece.state.id}
              onClick={() => game.openBench({ edit: toy })}
            >
              <Thumbnail slot={toy.slot} code={toy.code} />
              <ToyName toy={toy} />
            </button>
            <button
              type="button"
              class="round"
              aria-label={fill(text.discardNamed, { name: toy.name })}
              onClick={ask(toy)}
            >
              <Icon of={Trash} />
            </button>
          </li>
        ))}
      </ul>
      <section class="extras">
        <button type="button" class="button small" onClick={() => piece.keep()}>
          {text.keep}
        </button>
        <label class="button small">
          {text.openRecipe}
          <FileInput
            accept=".json,application/json"
            onFile={(file) => openFile(game, file, "recipe")}
          />
        </label>
      </section>
      {doomed.value && <Discard toy={doomed.value} onClose={ask()} />}
    </>
  );
}

function Discard({ toy, onClose }: { toy: ShelvedToy; onClose: () => void }): VNode {
  const { bench, imports } = words.value;
  const discard = (): void => {
    unshelve(toy.id);
    onClose();
  };
  return (
    <Modal label={bench.discard} onClose={onClose}>
      <h1>
        <ToyName toy={toy} />
      </h1>
      <p>{bench.discardLead}</p>
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          {imports.cancel}
        </button>
        <button type="button" class="button primary" onClick={discard}>
          {bench.discard}
        </button>
      </div>
    </Modal>
  );
}
