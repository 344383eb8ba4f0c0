/** Seeded whole numbers, which no platform's rounding can change. */
export class Random {
  private state: number

  constructor(seed: number) {
    this.state = seed
  }

  /** `limit` is at most 65,536. */
  below(limit: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0
    return Math.imul(this.state >>> 16, limit) >>> 16
  }
}
