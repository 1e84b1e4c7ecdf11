// Decides when to remind the user to make a backup.

import { cards } from "./library.ts";
import { settings, updateSettings } from "./settings.ts";

const DAY = 24 * 60 * 60 * 1000;
/** Well inside the week after which Safari may clear a site. */
const REMIND_AFTER = 3 * DAY;

export function isBackupDue(): boolean {
  const { lastBackup, quietUntil } = settings.value;
  const isOld = (time: string) => Date.now() - Date.parse(time) > REMIND_AFTER;
  const atRisk = cards.value.filter(({ updatedAt }) => updatedAt > lastBackup);
  const isQuiet = Date.parse(quietUntil) > Date.now();
  return !isQuiet && atRisk.some(({ createdAt }) => isOld(lastBackup || createdAt));
}

export function remindTomorrow(): void {
  updateSettings({ quietUntil: new Date(Date.now() + DAY).toISOString() });
}
