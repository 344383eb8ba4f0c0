import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './pictures.js'
import { program } from './programs.js'

const [FULL_WIDTH, LEFT, TOP] = [768, 64, 37]

/** Boots a cartridge on MAME's GX4000. For each of `frames`, gives the 640x200 display area as 0xRRGGBB. */
export function bootCartridge(cartridge, frames = [30]) {
  const folder = scratchFolder({
    'game.cpr': cartridge,
    // Asking the machine to exit from this callback crashes MAME 0.251.
    'shots.lua': `
      local frame, wanted = 0, {${frames.map((frame) => `[${frame}]=true`).join()}}
      emu.register_frame_done(function()
        frame = frame + 1
        if not wanted[frame] then return end
        local file = io.open(frame .. '.bgra', 'wb')
        file:write((manager.machine.screens[':screen']:pixels()))
        file:close()
        if frame == ${Math.max(...frames)} then os.exit(0) end
      end)`,
  })
  try {
    const seconds = Math.ceil(Math.max(...frames) / 50) + 1
    const options = `gx4000 -noreadconfig -cart game.cpr -video none -sound none -nothrottle -skip_gameinfo -seconds_to_run ${seconds} -autoboot_script shots.lua`
    execFileSync(program('mame'), options.split(' '), {
      cwd: folder.root,
      env: { ...process.env, HOME: folder.root, SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy' },
      stdio: 'pipe',
    })
    return frames.map((frame) => {
      const bgra = readFileSync(join(folder.root, `${frame}.bgra`))
      return Array.from({ length: 640 * 200 }, (_, at) =>
        bgra.readUIntLE(((TOP + Math.floor(at / 640)) * FULL_WIDTH + LEFT + (at % 640)) * 4, 3),
      )
    })
  } finally {
    folder.remove()
  }
}
