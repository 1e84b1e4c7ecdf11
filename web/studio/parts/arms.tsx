// The ways from a mod into the 3D game, which is a page of its own.

import { Swords } from "lucide";
import { publicAddress } from "../../ui/address.ts";
import { Icon } from "../../ui/icon.tsx";
import { say } from "../words.ts";

/** A mod's page links to ODD ARMS on the usual local address. One made here links to this site's. */
export function aimed(template: string): string {
  const address = publicAddress("arms/").replaceAll("&", "&amp;").replaceAll('"', "%22");
  return template.replace(/(?<=<a id="open" href=")[^"]*/, () => address);
}

/** `link` is absent from anything but a mod. It opens in a new tab, so a run in this one goes on. */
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
