// The one screen for play.

export function TableScreen() {
  return null;
}
