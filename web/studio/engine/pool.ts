// Shares a run's playtests among several workers. A result depends only on its job, so a lineage
// is the same however many workers there are.

/** Each worker holds its own copy of the engine, so more than this would mostly cost memory. */
const MAX_WORKERS = 8;

export interface Player {
  /** Turns a job into its result. Rejects if the worker fails. */
  play(job: string): Promise<string>;
  terminate(): void;
}

export class Pool {
  #players: Player[] = [];
  #size: number;
  #start: () => Player;
  #isClosed = false;

  /** A worker is started only when there is a job for it. */
  constructor(start: () => Player, cores: number) {
    [this.#start, this.#size] = [start, Math.max(1, Math.min(MAX_WORKERS, cores || 1))];
  }

  /** Gives each job's result, in order. The first failure ends all the work, and is thrown. */
  async play(jobs: string[], onPlayed: (count: number) => void): Promise<string[]> {
    const [results, queue] = [[] as string[], jobs.entries()];
    let count = 0;
    const work = async (player: Player) => {
      for (const [index, job] of queue) {
        results[index] = await player.play(job);
        if (this.#isClosed) return;
        onPlayed(++count);
      }
    };
    while (!this.#isClosed && this.#players.length < Math.min(this.#size, jobs.length)) {
      this.#players.push(this.#start());
    }
    try {
      await Promise.all(this.#players.map(work));
    } catch (error) {
      this.close();
      throw error;
    }
    return results;
  }

  close(): void {
    this.#isClosed = true;
    for (const player of this.#players.splice(0)) player.terminate();
  }
}
