// The settings, a tab at a time.

import { address } from "../route.ts";
import { About, Legal } from "../settings/about.tsx";
import { Appearance } from "../settings/appearance.tsx";
import { DataSettings } from "../settings/data.tsx";
import { Profile } from "../settings/profile.tsx";
import { say, words } from "../words.ts";

const TABS = { profile: Profile, look: Appearance, data: DataSettings, about: About };
type Tab = keyof typeof TABS;

export function SettingsScreen({ path: [wanted, page] }: { path: string[] }) {
  const tabs = Object.keys(TABS) as Tab[];
  const tab = tabs.find((tab) => tab === wanted) ?? "profile";
  const Contents = TABS[tab];
  return (
    <div class="page narrow settings">
      <h1>{say("settings")}</h1>
      <nav class="tabs" aria-label={say("settings")}>
        {tabs.map((each) => (
          <a
            key={each}
            href={address("settings", each)}
            aria-current={each === tab ? "page" : undefined}
          >
            {words.value.settingsTabs[each]}
          </a>
        ))}
      </nav>
      {tab === "about" && page ? <Legal page={page} /> : <Contents />}
    </div>
  );
}
