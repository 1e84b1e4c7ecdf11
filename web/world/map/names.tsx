// Names a sea, a range, a river or any other part of the land.

import { Dialog, SaveOrCancel, showDialog } from "../components/dialog.tsx";
import { useWorld } from "../components/hooks.ts";
import type { Point } from "../components/viewport.tsx";
import { ask } from "../engine/client.ts";
import type { Edit } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, edit } from "../session.ts";
import { type Phrase, say } from "../words.ts";
import type { Feature } from "./types.ts";

const KINDS: Record<string, Phrase> = {
  rio: "featureRiver",
  mar: "featureSea",
  lago: "featureLake",
  ilha: "featureIsland",
  serra: "featureRange",
  floresta: "featureForest",
  deserto: "featureDesert",
  pântano: "featureMarsh",
  planície: "featurePlain",
};
const MAX_LETTERS = 80;

function kindOf({ kind, name }: Feature): string {
  return say(kind === "mar" && !name ? "featureGulf" : (KINDS[kind] ?? "featureLand"));
}

/** Taking a region's name off moves up those after it, so the last is changed first. */
const rowOf = ({ id }: Feature) => ("region" in id ? id.region : -1);

function askNames(features: Feature[]) {
  return showDialog<string[]>((close) => (
    <Dialog title={say("nameTitle")} onDismiss={() => close()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close(new FormData(event.currentTarget).getAll("name").map((it) => String(it).trim()));
        }}
      >
        {features.map((feature, index) => (
          <label key={index} class="field">
            {kindOf(feature)}
            <input
              name="name"
              defaultValue={feature.name}
              placeholder={say("nameNone")}
              maxLength={MAX_LETTERS}
            />
          </label>
        ))}
        <SaveOrCancel hint={say("nameFollows")} onCancel={() => close()} />
      </form>
    </Dialog>
  ));
}

async function rename(features: Feature[]) {
  const names = (await askNames(features)) ?? [];
  const edits = features
    .map((feature, index) => ({ feature, name: names[index] ?? feature.name }))
    .filter(({ feature, name }) => name !== feature.name)
    .sort((a, b) => rowOf(b.feature) - rowOf(a.feature))
    .map(
      ({ feature, name }): Edit => ({ op: "map", change: { name: { feature: feature.id, name } } }),
    );
  if (edits.length === 0) return;
  await edit({ op: "several", edits });
  announceEdit(say("nameChanged"));
}

/** Offers to name what lies at a point, which is in fractions of the map. */
export function nameAt(shares: Point): Promise<void> {
  return attempt(async () => {
    const features = await ask("features", shares);
    if (features.length === 0) throw new Error(say("nameNothing"));
    await rename(features);
  });
}

export function NameCard() {
  const features = useWorld(() => ask("features", null)) ?? [];
  return (
    <div class="card aim">
      <p>{say("nameHint")}</p>
      <select
        aria-label={say("nameChoose")}
        onChange={({ currentTarget }) => {
          const feature = features[Number(currentTarget.value)];
          currentTarget.selectedIndex = 0;
          if (feature) attempt(() => rename([feature]));
        }}
      >
        <option value={-1}>{say("nameChoose")}</option>
        {features.map((feature, index) => (
          <option key={index} value={index}>
            {feature.name} ({kindOf(feature).toLowerCase()})
          </option>
        ))}
      </select>
    </div>
  );
}
