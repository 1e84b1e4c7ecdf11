// Chooses the moments of a film that its stills show.

export interface Moment {
  /** In the film's own ticks or frames. */
  at: number;
  /** The index of the step that has just fired. */
  step?: number;
}

function best(moments: Moment[], worth: (moment: Moment) => number): Moment | undefined {
  return moments.reduce((a, b) => (a && worth(a) >= worth(b) ? a : b), moments[0]);
}

/**
 * Gives `count` moments, in order. `presence` says of each moment of the film, from 0 to 1, how much
 * of the mechanic can be seen in it. Each step is shown once, the rarest first. The other stills are
 * of moments that show the mechanic, and are far from those already chosen.
 */
export function chooseMoments(firings: Moment[], presence: number[], count: number): Moment[] {
  const chosen: Moment[] = [];
  const worth = ({ at }: Moment) => {
    const room = Math.min(presence.length / count, ...chosen.map((it) => Math.abs(it.at - at)));
    return room * (0.2 + (presence[at] ?? 0));
  };
  const steps = [...new Set(firings.map((it) => it.step))];
  const groups = steps.map((step) =>
    firings.filter((it) => it.step === step && it.at < presence.length),
  );
  for (const group of groups.sort((a, b) => a.length - b.length).slice(0, count)) {
    const moment = best(group, worth);
    if (moment && worth(moment) > 0) chosen.push(moment);
  }
  const all = presence.map((_, at) => ({ at }));
  while (chosen.length < count) chosen.push(best(all, worth) ?? { at: 0 });
  return chosen.sort((a, b) => a.at - b.at);
}
