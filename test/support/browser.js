import { chromium } from 'playwright-core'
import { program } from './programs.js'

export function launchBrowser() {
  return chromium.launch({ executablePath: program('chromium'), args: ['--disable-quic'] })
}
