// The frame around every screen, and which screen an address shows.

import { useLayoutEffect, useRef } from "preact/hooks";
import { perTab } from "../../ui/storage.ts";
import { FIGHTING_WORLD_KEY } from "../arena/pending.ts";
import { Dialogs } from "../components/dialog.tsx";
import { address, redirect, route } from "../route.ts";
import { ForgeScreen } from "../screens/forge.tsx";
import { Forging, forging } from "../screens/forging.tsx";
import { LibraryScreen } from "../screens/library.tsx";
import { SettingsScreen } from "../screens/settings.tsx";
import { WorldScreen } from "../screens/world.tsx";
import { card, forPlayers } from "../session.ts";
import { cards } from "../store/library.ts";
import { settings } from "../store/settings.ts";
import { Banners, Toasts } from "./banners.tsx";
import { Dock, Sidebar } from "./sidebar.tsx";
import { Topbar } from "./topbar.tsx";

/** Redirects to `path` in the world that was open last or, on the first run, to the forge. */
function Home({ path = [], wanted }: { path?: string[]; wanted?: string | null }) {
  useLayoutEffect(() => {
    const all = cards.value;
    const having = (id?: string | null) => all.find((card) => card.id === id);
    const last = having(wanted) ?? card.value ?? having(settings.value.lastWorld) ?? all[0];
    redirect(last ? address("w", last.id, ...path) : address("new"));
  });
  return null;
}

/** Whatever the address says, players get only the world that was shown to them. */
function PlayersScreen() {
  const [screen, asked, ...path] = route.value;
  const id = card.value?.id ?? (screen === "w" && asked ? asked : settings.value.lastWorld);
  const isThere = screen === "w" && asked === id;
  useLayoutEffect(() => {
    if (id && !isThere) redirect(address("w", id));
  });
  return <WorldScreen key={id} id={id} path={isThere ? path : []} />;
}

function Screen() {
  if (forPlayers.value) return <PlayersScreen />;
  const [screen, ...path] = route.value;
  const [id, ...rest] = path;
  if (screen === "w" && id) return <WorldScreen key={id} id={id} path={rest} />;
  if (screen === "settings") return <SettingsScreen path={path} />;
  if (screen === "battle")
    return <Home path={route.value} wanted={perTab.get(FIGHTING_WORLD_KEY)} />;
  if (screen === "library") return <LibraryScreen />;
  return screen === "new" ? <ForgeScreen /> : <Home />;
}

function Frame() {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    main.current?.scrollTo(0, 0);
  }, [route.value]);
  return (
    <div class="app">
      <Sidebar />
      <div class="desk">
        {(card.value || forPlayers.value) && <Topbar />}
        <main ref={main}>
          <Banners />
          <Screen />
        </main>
        <Dock />
      </div>
    </div>
  );
}

export function App() {
  return (
    <>
      {forging.value ? <Forging /> : <Frame />}
      <Dialogs />
      <Toasts />
    </>
  );
}
