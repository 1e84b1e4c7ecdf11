// The best score for one set of rules. In a sandboxed frame storage throws, so it lasts the visit.

export class Best {
  value = 0;
  #key: string;

  constructor(source: string) {
    const hash = [...source].reduce((sum, it) => (Math.imul(sum, 31) + it.charCodeAt(0)) | 0, 0);
    this.#key = `oddforge.best.v1.${hash}`;
    try {
      this.value = Number(localStorage.getItem(this.#key)) || 0;
    } catch {}
  }

  /** Returns whether it is a new best. */
  offer(score: number): boolean {
    if (score <= this.value) return false;
    this.value = score;
    try {
      localStorage.setItem(this.#key, String(score));
    } catch {}
    return true;
  }
}
