/** Title screens against ImageMagick's, and the ordered dither of every color there is. */
import { convert } from '../../dist/index.js'
import { PHOTOS } from '../support/photos.js'
import { png, scratchFolder } from '../support/pictures.js'
import { SCREENS, titleScreenErrors } from '../support/title-screens.js'
import { report, runFresh } from './measure.js'

for (const screen of SCREENS) {
  const errors = []
  for (const photo of PHOTOS) errors.push(await titleScreenErrors(convert, photo, screen))
  const mean = (name) => errors.reduce((sum, error) => sum + error[name], 0) / errors.length
  report(`blurred error, ${screen.query}`, mean('ours'), 'levels')
  report("  ImageMagick's", mean('inLevels'), 'levels')
  report("  ImageMagick's in linear light", mean('inLight'), 'levels')
}

const { root, remove } = scratchFolder({ 'all.png': png(4096, 4096, (x, y) => y * 4096 + x) })
const PALETTES = {
  'a chosen palette': '',
  'a listed palette': '&palette=0,1,2,3,6,8,9,11,13,15,16,18,20,24,25,26',
}
for (const [name, palette] of Object.entries(PALETTES)) {
  const script = `
    const { convert } = await import('../../dist/index.js')
    await convert('all.png?sprite=cpc&dither=ordered${palette}', { root: process.argv[1] })
    console.log(JSON.stringify([performance.now() / 1000, process.resourceUsage().maxRSS >> 10]))`
  const [seconds, megabytes] = JSON.parse(
    runFresh(['--input-type=module', '-e', script, root], import.meta.dirname),
  )
  report(`ordered dither of 4096x4096, ${name}`, seconds, 's', { atMost: 5 })
  report('  its peak memory', megabytes, 'MB', { atMost: 600 })
}
remove()
