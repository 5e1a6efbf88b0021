import { createRequire } from 'node:module'
import { test as base, expect, type Page } from '@playwright/test'
import { pageOn } from '@/lib/testing/browser'
import { removeScratchFolders } from '@/lib/testing/command'
import { Instance } from '@/lib/testing/instance'

type DemoRole = 'admin' | 'author' | 'approver' | 'security' | 'viewer'

interface Fixtures {
  /** A page in a browser profile of its own. The test fails on any console error, or any request to another host. */
  visit(instance: Pick<Instance, 'url'>, cookie?: string): Promise<Page>
  /** The same, signed in to the demo. */
  as(role: DemoRole): Promise<Page>
}

// Chromium logs every refused request as an error, and tests provoke refusals on purpose.
const REFUSED_REQUEST = /the server responded with a status of 4\d\d/

export const test = base.extend<Fixtures, { demo: Instance }>({
  /** One demo serves every test, so a test that publishes picks a resource that no other reads. */
  demo: [
    async ({}, provide) => {
      const instance = await Instance.start({ demo: true })
      await provide(instance)
      await instance.stop()
      removeScratchFolders()
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  async visit({ browser }, provide) {
    const problems: string[] = []
    await provide(async ({ url }, cookie) => {
      const page = await pageOn(browser, url, cookie)
      page.on('pageerror', (error) => problems.push(String(error)))
      page.on('console', (message) => {
        if (message.type() === 'error' && !REFUSED_REQUEST.test(message.text())) problems.push(message.text())
      })
      page.context().on('request', (request) => {
        if (/^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url())) problems.push(`A request to ${request.url()}`)
      })
      return page
    })
    for (const context of browser.contexts()) await context.close()
    expect(problems).toEqual([])
  },

  async as({ demo, visit }, provide) {
    await provide(async (role) => visit(demo, (await demo.postAuthForm('callback/demo', { role })).cookie))
  },
})

export { expect }

/** Opens a page, and waits until its scripts have taken over. */
export async function open(page: Page, path: string) {
  await page.goto(path)
  await page.locator('html[data-ready]').waitFor({ state: 'attached' })
}

/** What has to be scrolled sideways to be read: the page, or a table in it. Code and rows of tabs are meant to be. */
export function sidewaysScrollers(page: Page) {
  return page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(':has(> table)')]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map((element) => element.ariaLabel ?? element.tagName),
  )
}

/** What axe finds against WCAG AA on the page as it stands. */
export async function accessibilityFaults(page: Page) {
  // Halfway through a transition, colours have a contrast that nobody is left with.
  await page.waitForFunction(() => !document.getAnimations().some((running) => running instanceof CSSTransition))
  // While Next refreshes a page it has no title for a moment, so this waits where axe would not.
  await expect(page).toHaveTitle(/\S/)
  await page.evaluate(createRequire(import.meta.url)('axe-core').source)
  const { violations } = await page.evaluate(() =>
    window.axe.run({
      runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'],
      rules: { 'document-title': { enabled: false } },
    }),
  )
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`))
}
