/** Names a task's output by all that decides it. */
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { CODE_FOLDER, MODULE_EXTENSION } from '../install.ts'

/** The layers that a task can import from. The built package has all but the runtime in `chunks`. */
const TASK_FOLDERS = ['runtime', 'core', 'cpu', 'emit', 'machines', 'chunks']

let codeHash: string | undefined

/** It holds within this process. */
export function keyOf(taskName: string, input: unknown): string {
  return hashOf(JSON.stringify([taskName, input], spellExactly))
}

/** Another process may run other code, on another engine. */
export function lastingKey(key: string): string {
  codeHash ??= hashCode(CODE_FOLDER)
  return hashOf([codeHash, process.versions.v8, key].join())
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex')
}

export function hashCode(codeFolder: string): string {
  const hash = createHash('sha256')
  function addFolder(folder: string): void {
    for (const entry of readdirSync(`${codeFolder}/${folder}`, { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`
      if (entry.isDirectory()) addFolder(path)
      else if (path.endsWith(MODULE_EXTENSION))
        hash.update(path).update(readFileSync(`${codeFolder}/${path}`, 'utf8'))
    }
  }
  for (const folder of TASK_FOLDERS) {
    if (existsSync(`${codeFolder}/${folder}`)) addFolder(folder)
  }
  return hash.digest('hex')
}

/** JSON would spell a typed array as a long object, and both infinities as null. */
function spellExactly(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value)
  if (!ArrayBuffer.isView(value)) return value
  return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
}
