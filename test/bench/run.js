/** Runs every `*.bench.js` here, or those whose names hold an argument, each in a fresh process. */
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'

const wanted = process.argv.slice(2)
for (const name of readdirSync(import.meta.dirname).sort()) {
  if (!name.endsWith('.bench.js') || (wanted.length > 0 && !wanted.some((part) => name.includes(part))))
    continue
  console.log(`\n## ${name}`)
  const { status } = spawnSync(process.execPath, ['--expose-gc', join(import.meta.dirname, name)], {
    stdio: 'inherit',
  })
  if (status !== 0) process.exitCode = 1
}
