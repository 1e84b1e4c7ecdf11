// A benchmark's figure beside its budget, as the line that `cargo xtask bench` gathers.

export function atMost(budget: number, unit: string, what: string, measured: number, beside = "") {
  console.log(["row", what, measured, unit, "most", budget, beside].join("\t"));
}

/** Reports the median of `runs` times in milliseconds, beside the worst. */
export async function medianAtMost(budget: number, what: string, runs: number, time) {
  const times = [];
  for (let index = 1; index <= runs; index++) times.push(await time(index));
  times.sort((a, b) => a - b);
  atMost(budget, "ms", what, times[runs >> 1], `Worst of ${runs}: ${Math.round(times.at(-1))} ms`);
}
