import { expect, test } from 'vitest'
import { imported, shopFiles } from '@/lib/interchange/testing/catalogs'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { judgePublished } from '@/lib/review/judge'
import { corpusFiles } from '@/lib/testing/corpora'
import { orders } from '@/lib/testing/orders'
import { HealthIndex } from './health-index'

const now = new Date('2030-01-01')
const inOrder = (findings) => findings.map((finding) => JSON.stringify(finding)).sort()

function indexOf(catalog) {
  const index = new HealthIndex()
  index.follow(catalog, catalog.contents())
  return index
}

test('judging a few resources at a time finds what judging all at once does', async () => {
  const catalog = imported([...shopFiles(), ...corpusFiles('xreg', '.xreg.json')])
  const whole = judgePublished(catalog, now)
  expect(whole.length).toBeGreaterThan(0)
  expect(inOrder(await indexOf(catalog).findings(now))).toEqual(inOrder(whole))
})

test('it follows a waiver that is added, runs out and is removed', async () => {
  const { all, channel } = orders()
  let catalog = Catalog.of([...all, { ...channel, replication: { factor: 1, minInSync: 1 } }])
  const index = indexOf(catalog)
  const standings = async (day) =>
    (await index.findings(new Date(day))).filter(({ rule }) => rule === 'topic/replication').map(({ status }) => status)
  const change = (edit) => index.follow((catalog = catalog.apply([edit])), catalog.contents([edit.key]))
  const [{ rule, resource, about }] = (await index.findings(now)).filter(
    (finding) => finding.rule === 'topic/replication',
  )

  change(
    editOf({
      kind: 'Waiver',
      name: 'w',
      owner: 'checkout',
      rule,
      resource,
      about,
      reason: 'One broker.',
      expires: '2030-01-01',
    }),
  )
  expect(await standings('2030-01-01')).toContain('waived')
  expect(await standings('2030-01-02')).toContain(undefined)
  change({ key: 'Waiver/w', resource: null })
  expect(new Set(await standings('2030-01-02'))).toEqual(new Set(['baseline']))
})
