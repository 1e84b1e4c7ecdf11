// "Make it yours": the link to Tripo, and the import of a GLB.

import { ArrowUpRight } from "lucide";
import type { VNode } from "preact";
import { FileInput } from "../../ui/file-input.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Modal } from "../../ui/modal.tsx";
import { fill } from "../../ui/words.ts";
import { importIndex, importSlot } from "../files.ts";
import { carriedSlots } from "../models/battle-slots.ts";
import { idOf } from "../models/slots.ts";
import { loadout } from "../saved.ts";
import { count, describe, words } from "../words.ts";
import { Portrait, useGame } from "./parts.tsx";

export function ModelImport(): VNode {
  const { imports } = useGame().view.models;
  const text = words.value.imports;
  const slots = carriedSlots(loadout.value);
  const slot = importSlot.value;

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
              {describe(idOf(each)).name}
            </option>
          ))}
        </select>
        <label class="button" aria-busy={imports.busy.value}>
          {imports.busy.value ? text.reading : text.import}
          <FileInput accept=".glb,model/gltf-binary,application/octet-stream" onFile={importFile} />
        </label>
        {imports.bySlot.value[slot] && (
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
