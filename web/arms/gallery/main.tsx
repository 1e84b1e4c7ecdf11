// The gallery: every slot's model from both sets, side by side.

import { render } from "preact";
import { useState } from "preact/hooks";
import { fill } from "../../ui/words.ts";
import type { SlotId } from "../models/slots.ts";
import { words } from "../words.ts";
import { SlotCard } from "./slot-card.tsx";
import { ToyRenderer, type View } from "./toy-renderer.ts";

const THREE_QUARTER: View = { pitch: 24, yaw: -32 };

const text = words.value.gallery;

const VIEWS: [string, View][] = [
  [text.views.front, { pitch: 10, yaw: 0 }],
  [text.views.threeQuarter, THREE_QUARTER],
  [text.views.back, { pitch: 30, yaw: 150 }],
  [text.views.battleSize, { pitch: 50, yaw: -20, span: 5 }],
];

function Gallery({
  renderer,
  slots,
  names,
}: {
  renderer: ToyRenderer;
  slots: SlotId[];
  names: string[];
}) {
  const [view, setView] = useState(THREE_QUARTER);
  return (
    <>
      <header>
        <p class="eyebrow">
          <a href="../">ODD ARMS</a> · {names.join(" ⇄ ")}
        </p>
        <h1>{text.title}</h1>
        <p>{text.lead}</p>
      </header>
      <nav aria-label={text.view}>
        {VIEWS.map(([name, choice]) => (
          <button
            key={name}
            type="button"
            class={choice === view ? "button primary" : "button"}
            aria-pressed={choice === view}
            onClick={() => setView(choice)}
          >
            {name}
          </button>
        ))}
      </nav>
      <main>
        {Object.entries(text.sections).map(([kind, title]) => (
          <section key={kind} aria-label={title}>
            <h2>{title}</h2>
            {slots
              .filter((slot) => slot.startsWith(`${kind}:`))
              .map((slot) => (
                <SlotCard key={slot} {...{ renderer, slot, view, names }} />
              ))}
          </section>
        ))}
      </main>
    </>
  );
}

function showError(message: string): void {
  render(
    <p class="card sorry" role="alert">
      {message}
    </p>,
    document.body,
  );
}

async function open(): Promise<void> {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return showError(words.value.graphics.none);
  }
  const renderer = new ToyRenderer();
  try {
    const manifests = await Promise.all(renderer.sets.map((set) => set.manifest()));
    const slots = Object.keys(manifests[0]?.slots ?? {}) as SlotId[];
    const names = manifests.map(({ name }) => name);
    render(<Gallery {...{ renderer, slots, names }} />, document.body);
  } catch {
    showError(fill(text.failed, { file: "manifest.json" }));
  }
}

await open();
