// The other ways to play: the daily seed, a mod, and a replay from a file.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { FileInput } from "../../ui/file-input.tsx";
import { Modal } from "../../ui/modal.tsx";
import { fill } from "../../ui/words.ts";
import { battleMode, nextMod } from "../battle-mode.ts";
import { chooseMod, openFile, removeMod } from "../files.ts";
import { keptMod, SHIPPED, translated } from "../mods.ts";
import { cancelCheck, checkProgress } from "../replays.ts";
import { words } from "../words.ts";
import { ModCard } from "./briefing.tsx";
import { Quoted, useGame } from "./parts.tsx";

export function PlayModes(): VNode {
  const game = useGame();
  const { daily, mods, replay, flow } = words.value;
  const choosing = useSignal(false);
  const [next, mod] = [battleMode.value, nextMod.value];
  const playDaily = (): void => {
    game.returnToFreePlay();
    battleMode.value = { kind: "daily", mod: null };
    game.goTo("ready");
  };
  const choose = (open: boolean) => (): void => {
    choosing.value = open;
  };
  return (
    <section class="extras" aria-label={flow.extras}>
      {next.kind === "free" && (
        <button type="button" class="button small" onClick={playDaily}>
          {daily.name}
        </button>
      )}
      {(next.kind === "free" || next.mod === undefined) && (
        <button
          type="button"
          class={mod ? "button small on" : "button small"}
          onClick={choose(true)}
        >
          {mod ? (
            <Quoted text={fill(mods.on, { name: translated(mod).name })} max={28} />
          ) : (
            mods.open
          )}
        </button>
      )}
      <Picker
        label={replay.open}
        accept=".json,application/json"
        onPick={(file) => openFile(game, file)}
      />
      {choosing.value && <ModDialog onClose={choose(false)} />}
    </section>
  );
}

function Picker(props: { label: string; accept?: string; onPick: (file: File) => void }): VNode {
  return (
    <label class="button small">
      {props.label}
      <FileInput accept={props.accept} onFile={(file) => props.onPick(file)} />
    </label>
  );
}

function ModDialog({ onClose }: { onClose: () => void }): VNode {
  const game = useGame();
  const { mods, settings } = words.value;
  const kept = keptMod.value;
  const open = (file: File): void => {
    onClose();
    void openFile(game, file, "mod");
  };
  return (
    <Modal label={mods.open} wide onClose={onClose}>
      <h1>{mods.title}</h1>
      <p>
        {mods.lead} <a href="../studio/">{mods.studio}</a>
      </p>
      {kept && (
        <ModCard mod={kept} detail={mods.kept}>
          <button type="button" class="button small" onClick={removeMod}>
            {mods.remove}
          </button>
        </ModCard>
      )}
      {SHIPPED.filter(({ id }) => id !== kept?.id).map((mod) => (
        <ModCard key={mod.id} mod={mod}>
          <button
            type="button"
            class="button small on"
            aria-label={fill(mods.useNamed, { name: translated(mod).name })}
            onClick={() => {
              onClose();
              chooseMod(game, mod.source);
            }}
          >
            {mods.use}
          </button>
        </ModCard>
      ))}
      <div class="actions">
        {/* A phone greys out every file when it is asked for an ending that it does not know. */}
        <Picker label={mods.file} onPick={open} />
        <button type="button" class="button primary" onClick={onClose}>
          {settings.done}
        </button>
      </div>
    </Modal>
  );
}

export function Checking(): VNode | null {
  const { replay, imports } = words.value;
  if (checkProgress.value === undefined) return null;
  return (
    <Modal label={replay.checking} onClose={cancelCheck}>
      <h1>{replay.checking}</h1>
      <p>{replay.checkingLead}</p>
      <progress aria-label={replay.checking} value={checkProgress.value} />
      <div class="actions">
        <button type="button" class="button" onClick={cancelCheck}>
          {imports.cancel}
        </button>
      </div>
    </Modal>
  );
}
