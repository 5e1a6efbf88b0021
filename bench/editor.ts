// From a key going down to the frame that shows its verdict, in Chromium.

import { chromium, type Page } from '@playwright/test'
import { editorText, select, verdictOf } from '@/e2e/editor-driver'
import { FORMAT_LABELS } from '@/lib/formats/format-labels'
import { browserPath, pageOn } from '@/lib/testing/browser'
import { Instance } from '@/lib/testing/instance'
import { jsonPair } from './json-generator'
import { median, type Row } from './measure'
import { schemaPair } from './schema-generator'

const SIZES = [{ fields: 1000, target: 50 }, { fields: 10_000 }]
const KEYS = 'abcdefghijklmnopqrstuvwxyz'
const WARM_UPS = 5

/** Each has a field to add, and typing goes on at the bar, in its name. Every keystroke so gives a new finding or change. */
const CASES = [
  { format: 'avro', after: '"fields": [', field: '{ "name": "typed_|", "type": "string" },' },
  { format: 'protobuf', after: 'message Event {', field: 'string typed_| = 15000;' },
  { format: 'json-schema', after: '"properties": {', field: '"typed_|": { "type": "string" },' },
  { format: 'json-structure', after: '"properties": {', field: '"typed_|": { "type": "string" },' },
] as const

/** Resolves once the side panel, which changes together with the verdict, has been painted with the text in it. */
const timeUntilShown = (text: string): string => `void (window.timing = new Promise((resolve) => {
  let start
  addEventListener('keydown', (event) => (start = event.timeStamp), { capture: true, once: true })
  const panel = document.querySelector('main aside')
  new MutationObserver((_, observer) => {
    if (!panel.textContent.includes(${JSON.stringify(text)})) return
    observer.disconnect()
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
  }).observe(panel, { subtree: true, childList: true, characterData: true })
}))`

async function timeKeystrokes(page: Page, { after, field }: (typeof CASES)[number]): Promise<number[]> {
  const start = (await editorText(page)).indexOf(after) + after.length
  await select(page, start)
  await page.keyboard.type(field.replace('|', ''))
  await select(page, start + field.indexOf('|'))
  await verdictOf(page)
    .getByText(/Breaking change|Compatible/)
    .waitFor()

  const times: number[] = []
  for (const [index, key] of [...KEYS].entries()) {
    await page.evaluate(timeUntilShown(`typed_${KEYS.slice(0, index + 1)}`))
    await page.keyboard.press(key)
    times.push(await page.evaluate<number>('window.timing'))
    // A quick typist's pace.
    await page.waitForTimeout(80)
  }
  return times.slice(WARM_UPS)
}

export async function rows(): Promise<Row[]> {
  const instance = await Instance.withAdmin()
  const browser = await chromium.launch({ executablePath: browserPath })
  try {
    const { url, admin } = instance
    const page = await pageOn(browser, url, admin.cookie)
    const measured: Row[] = []
    for (const { typing, fields, target } of SIZES.flatMap((size) => CASES.map((typing) => ({ ...size, typing })))) {
      const { format } = typing
      const name = `${format}-${fields}`
      const { old } =
        format === 'avro' || format === 'protobuf' ? schemaPair(format, fields, 1) : jsonPair(format, fields, 1)
      const resource = { kind: 'Schema', name, format, text: old }
      await admin('POST /imports', { files: [{ path: 'catalog.json', text: JSON.stringify(resource) }] })
      await page.goto(`/schemas/${name}/edit`)
      const work = `Editor: keystroke to verdict, ${FORMAT_LABELS[format]}, ${fields.toLocaleString('en')} fields`
      measured.push({ work, figure: median(await timeKeystrokes(page, typing)), unit: 'ms', target })
    }
    return measured
  } finally {
    await browser.close()
    await instance.stop()
  }
}
