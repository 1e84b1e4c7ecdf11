// Prints the seconds that the page's WebAssembly takes to verify a replay, as the best of 8. Given a
// number of enemies, it prints the mean of the steps that begin with at least so many instead.
// It throws unless the digest is the one that the native build recorded.

import { readFileSync } from "node:fs";

const [bindings, module, replay] = process.argv.slice(2, 5).map((path) => readFileSync(path));
const arms = await import(`data:text/javascript;base64,${bindings.toString("base64")}`);
arms.initSync({ module });

const [text, full] = [replay.toString(), Number(process.argv[5])];

function timed(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

if (full > 0) {
  const [fight, times] = [arms.Fight.watch(text), []];
  for (let isOver = false; !isOver; ) {
    const { enemies } = JSON.parse(fight.status());
    const time = timed(() => {
      isOver = fight.check();
    });
    if (enemies >= full) times.push(time);
  }
  console.log(times.reduce((a, b) => a + b) / times.length);
} else {
  console.log(Math.min(...Array.from({ length: 8 }, () => timed(() => arms.verifyReplay(text)))));
}
