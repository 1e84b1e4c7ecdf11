// Opens the world that the address names, and shows one of its screens.

import { Download } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { lazy } from "../components/lazy.tsx";
import { errorMessage } from "../notices.ts";
import { isList } from "../records/kinds.ts";
import { address } from "../route.ts";
import { DamagedWorld, forPlayers, open, saveFailure, worldId } from "../session.ts";
import { cards } from "../store/library.ts";
import { say } from "../words.ts";
import { Dashboard } from "./dashboard.tsx";
import { downloadAsStored, Snapshots } from "./library.tsx";
import { ListScreen } from "./list.tsx";
import { MapScreen } from "./map.tsx";

const Fight = lazy(async () => (await import("../party/fight.tsx")).FightScreen);
const Battle = lazy(async () => (await import("../arena/result.tsx")).BattleScreen);
const Calendar = lazy(async () => (await import("../days/calendar.tsx")).CalendarScreen);
const Shop = lazy(async () => (await import("../party/shop.tsx")).ShopScreen);
const Plan = lazy(async () => (await import("../plans/screen.tsx")).PlanScreen);
const Chronicle = lazy(async () => (await import("../schemes/chronicle.tsx")).ChronicleScreen);
const Table = lazy(async () => (await import("../table/screen.tsx")).TableScreen);
const Import = lazy(async () => (await import("../import/screen.tsx")).ImportScreen);

export function WorldScreen({ id, path: [section, ...rest] }: { id: string; path: string[] }) {
  const [failure, setFailure] = useState<unknown>();
  const isOpen = worldId.value === id;

  useLayoutEffect(() => {
    setFailure(undefined);
    if (!isOpen)
      open(id).then((isFound) => isFound || setFailure(new Error(say("noSuchWorld"))), setFailure);
  }, [id, isOpen, saveFailure.value]);

  if (!isOpen)
    return failure ? (
      <OpenFailure id={id} failure={failure} />
    ) : (
      <p class="empty">{say("opening")}</p>
    );
  // The key remounts the screen, so that players never see the game master's data while theirs
  // loads.
  const key = `${section} ${forPlayers.value}`;
  if (section === "calendar") return <Calendar key={key} />;
  if (section === "chronicle") return <Chronicle key={key} />;
  if (section === "map") return <MapScreen key={key} path={rest} />;
  if (section === "plan") return <Plan key={`${key} ${rest}`} path={rest} />;
  if (!forPlayers.value) {
    const [about = ""] = rest;
    if (section === "fight") return <Fight key={about} quest={about} />;
    if (section === "battle") return <Battle key={about} token={about} />;
    if (section === "shop") return <Shop key={about} city={about} />;
    if (section === "table") return <Table />;
    if (section === "bring") return <Import />;
  }
  return isList(section) ? (
    <ListScreen key={key} list={section} path={rest} />
  ) : (
    <Dashboard key={key} />
  );
}

function OpenFailure({ id, failure }: { id: string; failure: unknown }) {
  const card = cards.value.find((card) => card.id === id);
  const isDamaged = failure instanceof DamagedWorld && card;
  if (forPlayers.value) return <p class="empty">{say("cannotOpen")}</p>;
  return (
    <div class="page narrow">
      <h1>{say("cannotOpen")}</h1>
      <section class="card">
        <p role="alert" class="fault">
          {card ? `${card.name}: ${errorMessage(failure)}` : errorMessage(failure)}
        </p>
        {isDamaged && <p>{say("damagedAbout")}</p>}
        <div class="tools">
          {isDamaged && (
            <Button
              icon={Download}
              label={say("downloadAsStored")}
              kind="primary"
              onClick={() => downloadAsStored(card)}
            />
          )}
          <a class="button" href={address("library")}>
            {say("library")}
          </a>
        </div>
      </section>
      {isDamaged && (
        <section class="card">
          <h2>{say("snapshots")}</h2>
          <Snapshots world={id} />
        </section>
      )}
    </div>
  );
}
