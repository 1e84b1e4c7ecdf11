// Asks before something is lost. `confirm()` will not do, because a game's frame closes it while
// loading.

import { computed, effect, signal } from "@preact/signals";
import { Button } from "../../ui/icon.tsx";
import { Modal } from "../../ui/modal.tsx";
import { route } from "../route.ts";
import { say } from "../words.ts";

const asked = signal<{ text: string; action: string; answer(yes: boolean): void } | null>(null);

export function confirmed(text: string, action: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      asked.value = null;
      resolve(yes);
    };
    asked.value = { text, action, answer };
  });
}

const place = computed(() => route.value.place);

// A question about one lineage must not be answered over another.
effect(() => {
  place.value;
  asked.peek()?.answer(false);
});

export function Question() {
  if (!asked.value) return null;
  const { text, action, answer } = asked.value;
  return (
    <Modal label={action} onClose={() => answer(false)}>
      <p>{text}</p>
      <footer>
        <Button label={say("cancel")} onClick={() => answer(false)} />
        <Button label={action} kind="primary" onClick={() => answer(true)} />
      </footer>
    </Modal>
  );
}
