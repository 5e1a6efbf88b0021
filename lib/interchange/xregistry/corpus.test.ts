import { describe, expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { effectiveEdits } from '@/lib/model/edit'
import { countByKind } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import { resource } from '@/lib/model/resource'
import { corpusFiles, hasCorpora, readCorpus } from '@/lib/testing/corpora'
import { writeCatalogFiles } from '../catalog-files/write'
import { readFiles } from '../read-files'
import { imported } from '../testing/catalogs'
import { writeManifests } from './write'

/** Without layout, but with the order of keys. */
const contents = (files) => new Map(files.map(({ path, text }) => [path, JSON.stringify(JSON.parse(text))]))

describe.skipIf(!hasCorpora)('real manifests', () => {
  test('load with the totals that an independent script counted', () => {
    const { totals } = JSON.parse(readCorpus('xreg', 'expected.json'))
    const { manifests, resources, findings } = readFiles(corpusFiles('xreg', ''))
    const { endpoints, messageGroups, messages, eventTypesDistinct: eventTypes } = totals
    expect(manifests).toEqual({
      manifests: 118,
      endpoints,
      messageGroups,
      messages,
      eventTypes,
      schemas: totals.schemas.all,
    })
    expect(countByKind(resources.map((read) => read.resource))).toMatchObject({ Source: 118, Event: 493, Schema: 687 })
    expect(findings.filter(({ rule }) => rule === 'file/skipped').map(({ file }) => file)).toEqual([
      'LICENSE',
      'README.md',
      'expected.json',
    ])
    expect(findings.filter(({ rule }) => rule !== 'file/skipped').map(({ rule }) => rule)).toEqual(
      Array(18).fill('xregistry/untyped-message'),
    )
  })

  describe.each(['xreg', 'xreg-spec-samples'])('%s', (folder) => {
    test('survive storage, catalog files and export, with their keys in order', () => {
      const files = corpusFiles(folder, '.xreg.json')
      const stored = readFiles(files).resources.map((read) => ({
        ...read,
        resource: resource.parse(JSON.parse(JSON.stringify(read.resource))),
      }))
      const catalog = imported([...writeCatalogFiles(Catalog.empty.apply(stored))])
      expect(contents(writeManifests(catalog))).toEqual(contents(files))
    })

    test('name only what exists, and change nothing when imported again', () => {
      const files = corpusFiles(folder, '.xreg.json')
      const published = imported(files)
      const links = [...published.resources()].flatMap((found) => [...linksOf(found)])
      expect(links.filter(({ target }) => !published.byKey(target))).toEqual([])
      expect(effectiveEdits(published, readFiles(files.toReversed(), { published }).resources)).toEqual([])
    })
  })
})
