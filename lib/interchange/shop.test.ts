import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { checkFiles } from './check-files'
import { shopFiles } from './testing/catalogs'

test('the sample shop breaks the rules that its README lists, and no others', () => {
  const files = shopFiles()
  const { findings } = checkFiles({ files }, Catalog.empty, new Date('2026-01-01'))
  const found = findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule)
  const readme = files.find(({ path }) => path === 'README.md')!.text
  const listed = Array.from(readme.matchAll(/^\| `([\w-]+\/[\w-]+)`/gm), ([, rule]) => rule)
  expect(listed).toHaveLength(5)
  expect(found.sort()).toEqual(listed.sort())
})
