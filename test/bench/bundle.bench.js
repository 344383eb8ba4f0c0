/** The size of the smallest program on each machine, against its goal. */
import { machineNames } from '../../build/machines/index.js'
import { bundleSize } from '../support/bundle-size.js'
import { report } from './measure.js'

const { withFields, codeAlone } = await bundleSize('cpcplus', '&rle')
report("bundle, ?sprite=cpcplus&rle, without the sprite's data", codeAlone, 'bytes', { atMost: 4500 })
report('the same with its name, palette, frames, uploads and cost', withFields, 'bytes')
for (const machine of machineNames) {
  report(`bundle, ?sprite=${machine}`, (await bundleSize(machine)).withFields, 'bytes', { atMost: 6500 })
}
