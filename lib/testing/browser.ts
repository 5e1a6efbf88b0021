import type { Browser } from '@playwright/test'
import { existsSync } from 'node:fs'
import { findProgram } from './programs'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const ON_A_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'

/** An installed Chromium or Chrome. No test downloads a browser. */
export const browserPath =
  process.env.CHROMIUM_PATH ?? NAMES.map(findProgram).find(Boolean) ?? (existsSync(ON_A_MAC) ? ON_A_MAC : undefined)

/** A page in a profile of its own, which holds the cookies of a `Cookie` header. */
export async function pageOn(browser: Browser, url: string, cookie?: string) {
  const context = await browser.newContext({ baseURL: url, viewport: { width: 1440, height: 900 } })
  const cookies = cookie?.split('; ').map((pair) => pair.split(/=(.*)/)) ?? []
  await context.addCookies(cookies.map(([name = '', value = '']) => ({ name, value, url })))
  return context.newPage()
}
