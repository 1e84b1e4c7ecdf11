// The buttons for a battle that is over: watch it, save it, or send a link.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { isLocalOnly } from "../../ui/address.ts";
import { Modal } from "../../ui/modal.tsx";
import { amendEntry } from "../address.ts";
import { challengeOf, followLink, linksTo } from "../link.ts";
import { showRejection } from "../rejections.ts";
import { saveReplay } from "../replays.ts";
import { words } from "../words.ts";
import type { RunProps } from "./gauges.tsx";
import { useGame } from "./parts.tsx";

/** Some chat and mail programs cut a link of more characters than this. */
const LONG_LINK_LENGTH = 2000;
/** Chromium opens no address over 2 MB, and Firefox none over 1 MB. */
const MAX_LINK_LENGTH = 1_000_000;

export function ShareButtons({ run }: RunProps): VNode {
  const game = useGame();
  const { replay, share, challenge } = words.value;
  const sharing = useSignal(false);
  const show = (open: boolean) => (): void => {
    sharing.value = open;
  };
  const accept = (): void => {
    const address = new URL(challengeOf(run), location.href);
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (!address.searchParams.has(name)) address.searchParams.set(name, value);
    }
    amendEntry({ hasOwnLoadout: false }, address);
    void followLink(game);
  };
  const watch = (): void =>
    void game.watch(run.replay).catch((error) => showRejection(error, replay.name));
  return (
    <section class="extras" aria-label={share.keep}>
      {!run.watching && (
        <button type="button" class="button small" onClick={watch}>
          {replay.watch}
        </button>
      )}
      {run.watching && !run.quest && (
        <button type="button" class="button small" onClick={accept}>
          {challenge.accept}
        </button>
      )}
      <button type="button" class="button small" onClick={() => saveReplay(run)}>
        {replay.save}
      </button>
      <button type="button" class="button small" onClick={show(true)}>
        {run.quest || run.watching ? share.open : challenge.send}
      </button>
      {sharing.value && <Share run={run} onClose={show(false)} />}
    </section>
  );
}

function Share({ run, onClose }: RunProps & { onClose: () => void }): VNode {
  const { share, settings } = words.value;
  const { challenge, watch } = useMemo(() => linksTo(run), [run]);
  return (
    <Modal label={share.open} onClose={onClose}>
      <h1>{share.title}</h1>
      {isLocalOnly(watch) && <p class="caution">{share.localOnly}</p>}
      {challenge && <Link label={share.challenge} lead={share.challengeLead} address={challenge} />}
      {watch.length > MAX_LINK_LENGTH ? (
        <p>{share.tooLong}</p>
      ) : (
        <Link
          label={share.watch}
          lead={watch.length > LONG_LINK_LENGTH ? share.longLead : share.watchLead}
          address={watch}
        />
      )}
      <div class="actions">
        <button type="button" class="button primary" onClick={onClose}>
          {settings.done}
        </button>
      </div>
    </Modal>
  );
}

export function Link({
  label,
  lead,
  address,
}: Record<"label" | "lead" | "address", string>): VNode {
  const { share } = words.value;
  const field = useRef<HTMLInputElement>(null);
  const outcome = useSignal<"copied" | "selected" | undefined>(undefined);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      outcome.value = "copied";
    } catch {
      // A page on plain HTTP has no clipboard.
      field.current?.focus();
      field.current?.select();
      outcome.value = "selected";
    }
  };
  return (
    <div class="link">
      <h2>{label}</h2>
      <p aria-live="polite">{outcome.value ? share[outcome.value] : lead}</p>
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={address}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <button type="button" class="button small" onClick={copy}>
        {share.copy}
      </button>
    </div>
  );
}
