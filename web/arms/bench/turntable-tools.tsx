// The controls around the toy: its name, Undo and Redo, "Surprise me", and setting it in motion.

import { Dices, Footprints, type IconNode, Pencil, Redo2, Undo2 } from "lucide";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { useGame } from "../screens/parts.tsx";
import { randomRecipe } from "../toys/recipes.ts";
import { MAX_NAME_LETTERS } from "../toys/shelf.ts";
import { words } from "../words.ts";
import type { BenchExhibit } from "./exhibit.ts";
import type { Workpiece } from "./workpiece.ts";

export function TurntableTools(props: { piece: Workpiece; exhibit: BenchExhibit }): VNode {
  const { piece, exhibit } = props;
  const { sounds } = useGame();
  const text = words.value.bench;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      // A text field has an undo of its own.
      if (event.target instanceof Element && event.target.matches("[type=text]")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) piece.redo();
      else piece.undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [piece]);

  const tool = (icon: IconNode, label: string, action: () => void, state: object): VNode => (
    <button
      type="button"
      class="round"
      aria-label={label}
      title={label}
      onClick={action}
      {...state}
    >
      <Icon of={icon} />
    </button>
  );
  const toggleWalk = (): void => {
    exhibit.isWalking.value = !exhibit.isWalking.value;
  };
  const surprise = (): void => {
    sounds.click();
    piece.startOver(randomRecipe(piece.kind));
  };
  return (
    <>
      <div class="tools">
        {/* A button that is `disabled` would lose the keyboard's focus. */}
        {tool(Undo2, text.undo, () => piece.undo(), { "aria-disabled": !piece.canUndo })}
        {tool(Redo2, text.redo, () => piece.redo(), { "aria-disabled": !piece.canRedo })}
        {tool(Footprints, text.move, toggleWalk, { "aria-pressed": exhibit.isWalking.value })}
      </div>
      <NamePlate piece={piece} />
      <button type="button" class="button on surprise" onClick={surprise}>
        <Icon of={Dices} />
        {text.surprise}
      </button>
    </>
  );
}

function NamePlate({ piece }: { piece: Workpiece }): VNode {
  return (
    <label class="name-plate">
      <input
        type="text"
        aria-label={words.value.bench.toyName}
        placeholder={piece.toy.value.name}
        maxLength={MAX_NAME_LETTERS}
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="done"
        value={piece.state.name}
        onInput={({ currentTarget }) => piece.change({ name: currentTarget.value }, "name")}
        onKeyDown={({ key, isComposing, currentTarget }) =>
          key === "Enter" && !isComposing && currentTarget.blur()
        }
        onBlur={() => piece.endGesture()}
      />
      <Icon of={Pencil} />
    </label>
  );
}
