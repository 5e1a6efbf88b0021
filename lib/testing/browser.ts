import { existsSync } from 'node:fs'
import { findProgram } from './programs'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const ON_A_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'

/** An installed Chromium or Chrome. No test downloads a browser. */
export const browserPath =
  process.env.CHROMIUM_PATH ?? NAMES.map(findProgram).find(Boolean) ?? (existsSync(ON_A_MAC) ? ON_A_MAC : undefined)
