// The local profile, and the settings for the forge screen, sound and notifications.

import { Camera, Image, Trash2, User, Volume2 } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton, Icon } from "../../ui/icon.tsx";
import { chime } from "../chime.ts";
import { attempt } from "../notices.ts";
import { settings, updateSettings } from "../store/settings.ts";
import { type Picture, pictures, setPicture } from "../store/user-files.ts";
import { say, words } from "../words.ts";

function Switch({
  setting,
  label,
  onSet,
}: {
  setting: "sound" | "notify" | "forgeScreen";
  label: string;
  onSet?(): void;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={settings.value[setting]}
        onChange={({ currentTarget: { checked } }) => {
          updateSettings({ [setting]: checked });
          if (checked) onSet?.();
        }}
      />
      {label}
    </label>
  );
}

export function Profile() {
  const { photo, banner } = pictures.value;
  const [permission, setPermission] = useState<NotificationPermission | "missing">(
    "Notification" in window ? Notification.permission : "missing",
  );
  const requestPermission = () =>
    permission !== "missing" && Notification.requestPermission().then(setPermission);
  const chooser = (which: Picture, icon: typeof Camera) => (
    <>
      <FileButton
        icon={icon}
        label={say(which)}
        accept="image/*"
        onFile={(file) => attempt(() => setPicture(which, file), `${file.name}:`)}
      />
      {pictures.value[which] && (
        <Button
          icon={Trash2}
          label={`${say("remove")}: ${say(which)}`}
          bare
          onClick={() => attempt(() => setPicture(which, undefined))}
        />
      )}
    </>
  );
  return (
    <>
      <section class="card profile">
        <div class="cover">
          {banner && <img class="banner" src={banner} alt={say("banner")} />}
          {photo ? (
            <img class="photo" src={photo} alt={say("photo")} />
          ) : (
            <span class="photo">
              <Icon of={User} />
            </span>
          )}
        </div>
        <h2>{say("profile")}</h2>
        <p class="hint">{say("profileAbout")}</p>
        <label class="field">
          {say("yourName")}
          <input
            value={settings.value.name}
            maxLength={60}
            onInput={({ currentTarget }) => updateSettings({ name: currentTarget.value })}
          />
        </label>
        <div class="tools">
          {chooser("photo", Camera)}
          {chooser("banner", Image)}
        </div>
      </section>
      <section class="card">
        <h2>{say("whenForging")}</h2>
        <Switch setting="forgeScreen" label={say("showForge")} />
        <Switch setting="sound" label={say("playSound")} />
        <Switch setting="notify" label={say("sendNotification")} onSet={requestPermission} />
        <p class="hint">{words.value.permission[permission]}</p>
        <Button icon={Volume2} label={say("hearSound")} onClick={chime} />
      </section>
    </>
  );
}
