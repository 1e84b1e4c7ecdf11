// The campaign's story: the recap to read aloud, and the whole chronicle.

export function ChronicleScreen() {
  return null;
}
