// Throws dice that are written as "2d6+3".

const MAX_DICE = 100;
const MAX_SIDES = 1000;

export interface Throw {
  dice: string;
  /** Each die and each number that was added, with its sign. */
  terms: number[];
  total: number;
}

export function throwDie(sides: number): number {
  return 1 + Math.floor(Math.random() * sides);
}

/** Undefined if `text` is not dice, or is too many. */
export function throwDice(text: string, die = throwDie): Throw | undefined {
  const dice = text
    .toLowerCase()
    .replaceAll("−", "-")
    .replace(/\s*([+-])\s*/g, "$1")
    .trim();
  if (!/^[+-]?(\d*d)?\d{1,4}([+-](\d*d)?\d{1,4})*$/.test(dice) || !dice.includes("d")) return;
  const terms: number[] = [];
  for (const [, sign, count, size] of dice.matchAll(/([+-]?)(?:(\d*)d)?(\d+)/g)) {
    const [times, sides] = [Number(count || 1), Number(size)];
    const isDie = count !== undefined;
    if (terms.length + times > MAX_DICE || times < 1) return;
    if (isDie && (sides < 1 || sides > MAX_SIDES)) return;
    for (let each = 0; each < times; each++)
      terms.push((sign === "-" ? -1 : 1) * (isDie ? die(sides) : sides));
  }
  return { dice, terms, total: terms.reduce((sum, term) => sum + term) };
}
