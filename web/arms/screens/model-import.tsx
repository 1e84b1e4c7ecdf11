// "Make it yours": the way to the toy bench, the link to Tripo, and the import of a GLB.

import { ArrowUpRight, WandSparkles } from "lucide";
import type { VNode } from "preact";
import { FileInput } from "../../ui/file-input.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Modal } from "../../ui/modal.tsx";
import { fill } from "../../ui/words.ts";
import { importIndex, importSlot } from "../files.ts";
import { carriedSlots } from "../models/battle-slots.ts";
import { loadout } from "../saved.ts";
import { dress, nameOf, wornToys } from "../toys/looks.ts";
import { count, words } from "../words.ts";
import { Portrait, useGame } from "./parts.tsx";

export function ModelImport(): VNode {
  const game = useGame();
  const { imports } = game.view.models;
  const text = words.value.imports;
  const slots = carriedSlots(loadout.value);
  const slot = importSlot.value;
  const toy = wornToys.value.get(slot);

  const importFile = (file: File): void => {
    if (!imports.busy.value) void imports.add(slot, file);
  };
  return (
    <section class="maker" aria-label={text.title}>
      <div class="pitch">
        <h2>{text.title}</h2>
        <p>{text.lead}</p>
      </div>
      <div class="row">
        <Portrait slot={slot} />
        <select
          aria-label={text.target}
          value={slot}
          onInput={({ currentTarget }) => {
            importIndex.value = currentTarget.selectedIndex;
          }}
        >
          {slots.map((each) => (
            <option key={each} value={each}>
              {nameOf(each)}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="button on"
          onClick={() => game.openBench(toy ? { edit: toy } : { slot })}
        >
          <Icon of={WandSparkles} />
          {words.value.bench.name}
        </button>
        <label class="button" aria-busy={imports.busy.value}>
          {imports.busy.value ? text.reading : text.import}
          <FileInput accept=".glb,model/gltf-binary,application/octet-stream" onFile={importFile} />
        </label>
        {toy && (
          <button type="button" class="button" onClick={() => dress(slot)}>
            {text.reset}
          </button>
        )}
        {!toy && imports.bySlot.value[slot] && (
          <>
            <button type="button" class="button" onClick={() => void imports.turn(slot)}>
              {text.turn}
            </button>
            <button type="button" class="button" onClick={() => void imports.reset(slot)}>
              {text.reset}
            </button>
          </>
        )}
        <a href="https://studio.tripo3d.ai/" target="_blank" rel="noopener noreferrer">
          {text.create}
          <Icon of={ArrowUpRight} />
        </a>
      </div>
    </section>
  );
}

export function HeavyOffer(): VNode | null {
  const offer = useGame().view.models.imports.offer.value;
  const text = words.value.imports;
  if (!offer) return null;
  const triangles = count(offer.triangles);
  return (
    <Modal label={text.heavyTitle} onClose={() => offer.answer("cancel")}>
      <h1>{text.heavyTitle}</h1>
      <p>{fill(text.heavy, { file: offer.file, triangles })}</p>
      <div class="actions">
        {(["lighter", "original", "cancel"] as const).map((choice) => (
          <button
            key={choice}
            type="button"
            class={choice === "lighter" ? "button primary" : "button"}
            onClick={() => offer.answer(choice)}
          >
            {text[choice]}
          </button>
        ))}
      </div>
    </Modal>
  );
}
