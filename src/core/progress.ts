/** How work says what it is doing. The host decides whether that is shown, and gets a turn for its other work. */

export interface Progress {
  /** The host answers requests meanwhile, so a long step is worth a thread even where that is slower. */
  isServing?: boolean
  /**
   * Says what goes on from now. Awaiting it lets a dev server answer a request, or show a save.
   * It throws at once if the work is no longer wanted.
   */
  step: (activity: string) => Promise<void>
  /** Runs work that has steps of its own. The subject, such as a file's name, is said in front of each. */
  follow<Result>(subject: string, work: (progress: Progress) => Promise<Result>): Promise<Result>
}

export const noProgress: Progress = {
  async step() {},
  follow: (_subject, work) => work(noProgress),
}

/** `share` is from 0 to 1. */
export function partlyDone(activity: string, share: number): string {
  return `${activity}, ${Math.floor(100 * share)}% done`
}

export function countDone(done: number, total: number): string {
  return `${done} of ${total} done`
}
