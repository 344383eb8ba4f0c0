import type { Outcome, Store } from './store.ts'

export async function syncExports(_store: Store): Promise<Outcome<unknown> | undefined> {
  return undefined
}
