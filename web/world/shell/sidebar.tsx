// The navigation: a sidebar, which on a phone is a drawer, and the dock at the bottom of a phone.

import { signal } from "@preact/signals";
import {
  BookOpenText,
  CalendarClock,
  CalendarDays,
  ChevronsUpDown,
  Dices,
  type IconNode,
  LayoutDashboard,
  Library,
  Map as MapIcon,
  Menu,
  Plus,
  Search,
  Settings,
} from "lucide";
import { Icon } from "../../ui/icon.tsx";
import logo from "../public/icon.svg";
import { KINDS, LISTS } from "../records/kinds.ts";
import { address, route } from "../route.ts";
import { card, forPlayers, overview, worldAddress } from "../session.ts";
import { settings } from "../store/settings.ts";
import { pictures } from "../store/user-files.ts";
import { formatNumber, say, words } from "../words.ts";
import { showPalette } from "./palette.tsx";

export const isDrawerOpen = signal(false);

function setDrawer(isOpen: boolean): void {
  isDrawerOpen.value = isOpen;
}

route.subscribe(() => setDrawer(false));

function Item({
  icon,
  label,
  to,
  count,
}: {
  icon: IconNode;
  label: string;
  to: string;
  count?: number;
}) {
  const here = address(...route.value.slice(0, route.value[0] === "w" ? 3 : 1));
  return (
    <a href={to} aria-current={to === here ? "page" : undefined} onClick={() => setDrawer(false)}>
      <Icon of={icon} />
      <span>{label}</span>
      {count !== undefined && <small>{formatNumber(count)}</small>}
    </a>
  );
}

export function Sidebar() {
  const [open, isOpen] = [card.value, isDrawerOpen.value];
  const { photo } = pictures.value;
  const isMaster = !forPlayers.value;
  return (
    <>
      {isOpen && (
        <button
          type="button"
          class="scrim"
          aria-label={say("close")}
          onClick={() => setDrawer(false)}
        />
      )}
      <nav class={isOpen ? "sidebar open" : "sidebar"} aria-label={say("menu")}>
        <a
          class="switcher"
          href={isMaster ? address("library") : worldAddress()}
          title={say("switchWorld")}
        >
          <img src={logo} alt="" />
          <span>
            <small>WorldForge</small>
            <b>{(isMaster ? open?.name : overview.value?.name) ?? say("library")}</b>
          </span>
          {isMaster && <Icon of={ChevronsUpDown} />}
        </a>
        {open && (
          <div>
            <Item icon={LayoutDashboard} label={say("dashboard")} to={worldAddress()} />
            <Item icon={MapIcon} label={say("map")} to={worldAddress("map")} />
            <Item icon={CalendarDays} label={say("calendar")} to={worldAddress("calendar")} />
            <Item icon={BookOpenText} label={say("chronicle")} to={worldAddress("chronicle")} />
            {isMaster && <Item icon={Dices} label={say("atTheTable")} to={worldAddress("table")} />}
            {LISTS.map((list) => (
              <Item
                key={list}
                icon={KINDS[list].icon}
                label={words.value.lists[list]}
                to={worldAddress(list)}
                count={overview.value?.counts[list]}
              />
            ))}
          </div>
        )}
        {isMaster && (
          <div class="foot">
            <Item icon={Plus} label={say("newWorld")} to={address("new")} />
            <Item icon={Library} label={say("library")} to={address("library")} />
            <Item icon={Settings} label={say("settings")} to={address("settings")} />
            {(photo || settings.value.name) && (
              <a href={address("settings", "profile")} aria-label={say("profile")}>
                {photo && <img class="photo" src={photo} alt="" />}
                <span>{settings.value.name}</span>
              </a>
            )}
          </div>
        )}
      </nav>
    </>
  );
}

export function Dock() {
  return (
    <nav class="dock" aria-label={say("shortcuts")}>
      <button
        type="button"
        aria-expanded={isDrawerOpen.value}
        onClick={() => setDrawer(!isDrawerOpen.value)}
      >
        <Icon of={Menu} />
        {say("menu")}
      </button>
      {card.value && (
        <>
          <Item icon={LayoutDashboard} label={say("dashboard")} to={worldAddress()} />
          <Item icon={MapIcon} label={say("map")} to={worldAddress("map")} />
          <Item
            icon={CalendarClock}
            label={words.value.lists.eventos}
            to={worldAddress("eventos")}
          />
        </>
      )}
      <button type="button" onClick={showPalette}>
        <Icon of={Search} />
        {say("search")}
      </button>
    </nav>
  );
}
