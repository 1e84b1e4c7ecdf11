// Gives a city to a person, a place, a faction or a quest that has none, which moves it to its list.

import { Castle } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { Picker } from "../components/picker.tsx";
import type { Collection, Row, Sheet } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { go } from "../route.ts";
import { announceEdit, edit, worldAddress } from "../session.ts";
import { say } from "../words.ts";

const LIST_OF_KIND = new Map<unknown, Collection>([
  ["lugar", "lugares"],
  ["facção", "faccoes"],
  ["missão", "missoes"],
]);

export function SettleButton({ sheet: { list, id, fields } }: { sheet: Sheet }) {
  const to = list === "errantes" ? "npcs" : list === "verbetes" && LIST_OF_KIND.get(fields.tipo);
  if (!to) return null;
  const settle = async () => {
    const city = await showDialog<Row>((close) => (
      <Dialog title={say("giveCity")} onDismiss={() => close()}>
        <div class="settling">
          <p class="hint">{say("giveCityAbout")}</p>
          <Picker label={say("theCity")} lists={["cidades"]} onPick={(row) => row && close(row)} />
        </div>
      </Dialog>
    ));
    if (!city) return;
    const home = { [to === "missoes" ? "cidade_origem_id" : "cidade_id"]: city.id };
    const moved = await edit({ op: "move_to_list", record: { list, id }, to, fields: home });
    go(worldAddress(to, moved.id ?? ""));
    announceEdit(say("changesMade"));
  };
  return <Button icon={Castle} label={say("giveCity")} shy onClick={() => attempt(settle)} />;
}
