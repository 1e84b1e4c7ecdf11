// The links from a mod to the 3D game, which is a separate page.

import { Swords } from "lucide";
import { publicAddress } from "../../ui/address.ts";
import { Icon } from "../../ui/icon.tsx";
import { say } from "../words.ts";

/** Points a mod's page at this site's ODD ARMS, in place of the default local address. */
export function withArmsAddress(template: string): string {
  const address = publicAddress("arms/").replaceAll("&", "&amp;").replaceAll('"', "%22");
  return template.replace(/(?<=<a id="open" href=")[^"]*/, () => address);
}

/**
 * Shows nothing unless there is a mod's `link`. It opens a new tab, so a run in this tab goes on.
 */
export function PlayInArms({ link, quiet }: { link?: string | null; quiet?: boolean }) {
  return link ? (
    <a
      class={quiet ? "button" : "button primary"}
      href={`../arms/${link}`}
      target="_blank"
      rel="noopener"
    >
      <Icon of={Swords} /> {say("playInArms")}
    </a>
  ) : null;
}
