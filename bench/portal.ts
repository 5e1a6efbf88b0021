// The portal at the reference estate, on the embedded database.

import { gzipSync } from 'node:zlib'
import { chromium } from '@playwright/test'
import { pagePath } from '@/lib/model/page-paths'
import { browserPath, pageOn } from '@/lib/testing/browser'
import { Instance } from '@/lib/testing/instance'
import { Company } from './company'
import { type Row, timed } from './measure'
import { patienceRows, restartRows } from './patience'

/** Every script that Chromium fetches for the page, lazy ones too. */
async function scriptKilobytes({ url, admin }: Instance, path: string): Promise<number> {
  const browser = await chromium.launch({ executablePath: browserPath })
  try {
    const page = await pageOn(browser, url, admin.cookie)
    const scripts: Promise<Buffer>[] = []
    page.on(
      'response',
      (response) => void (response.request().resourceType() === 'script' && scripts.push(response.body())),
    )
    await page.goto(url + path, { waitUntil: 'networkidle' })
    return (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000
  } finally {
    await browser.close()
  }
}

export async function rows(): Promise<Row[]> {
  const company = new Company(await Instance.withAdmin())
  try {
    return [
      { work: 'Import the estate', figure: await timed(() => company.addEstate()), unit: 'ms' },
      ...(await restartRows(company)),
      ...(await patienceRows(company)),
      {
        work: 'Memory after all that, with the embedded database',
        figure: company.residentMegabytes(),
        unit: 'MB',
        target: 1000,
      },
      {
        work: 'JavaScript for an event page, gzipped',
        figure: await scriptKilobytes(company.instance, pagePath(company.anyKey('Event'))),
        unit: 'kB',
        target: 250,
      },
    ]
  } finally {
    await company.instance.stop()
  }
}
