import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './pictures.js'
import { program } from './programs.js'

const PIXELS = 384 * 224
/** What Beetle VB shows for each level, with the brightness registers at 32, 64 and 32. */
const SHADES = [0, 135, 185, 254]

function findCore() {
  const folders = ['', ...readdirSync('/usr/lib')]
  const path = folders
    .map((name) => join('/usr/lib', name, 'libretro/mednafen_vb_libretro.so'))
    .find(existsSync)
  if (!path) throw new Error('Beetle VB is missing. Install it with: sudo apt-get install libretro-beetle-vb')
  return path
}

/** Builds the host. `boot` gives each frame that a ROM shows: both eyes' levels, and the bytes as shown. */
export function startBeetle() {
  const folder = scratchFolder()
  const run = (path, ...args) => execFileSync(path, args, { cwd: folder.root, stdio: 'pipe' })
  run(program('gcc'), '-o', 'host', join(import.meta.dirname, 'libretro-host.c'), '-ldl')
  const core = findCore()

  function boot(rom, count = 12) {
    run('./host', core, folder.write('game.vb', rom), String(count), 'frames')
    const bytes = readFileSync(join(folder.root, 'frames'))
    return Array.from({ length: count }, (_, frame) => {
      const channel = (offset) =>
        new Uint8Array(PIXELS).map((_, at) => bytes[(frame * PIXELS + at) * 4 + offset])
      const levels = (offset) => channel(offset).map((shade) => SHADES.indexOf(shade))
      return { shades: () => channel(2), levels: (eye) => levels(eye === 'left' ? 2 : 0) }
    })
  }
  return { boot, stop: folder.remove }
}
