// The best score for one set of rules. Storage throws in a sandboxed frame, and there the score
// lasts only until the page closes.

export class BestScore {
  value = 0;
  #key: string;

  constructor(source: string) {
    const hash = [...source].reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) | 0, 0);
    this.#key = `oddforge.best.v1.${hash}`;
    try {
      this.value = Number(localStorage.getItem(this.#key)) || 0;
    } catch {}
  }

  /** Records a score if it is a new best, and returns whether it was. */
  record(score: number): boolean {
    if (score <= this.value) return false;
    this.value = score;
    try {
      localStorage.setItem(this.#key, String(score));
    } catch {}
    return true;
  }
}
