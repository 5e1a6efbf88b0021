import { readdirSync } from 'node:fs'
import { Parser } from '@asyncapi/parser'
import { describe, expect, test } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { Catalog } from '@/lib/model/catalog'
import { resource } from '@/lib/model/resource'
import { entriesOf } from '@/lib/model/topology'
import { judgeAlone } from '@/lib/review/judge'
import { corpusPath, hasCorpora, readCorpus } from '@/lib/testing/corpora'
import { checkOffline } from '../../check-offline'
import { readFiles } from '../../read-files'
import { imported } from '../../testing/catalogs'
import { parseAsyncApi } from '../../testing/official-parser'
import { changesBy, exported } from '../testing/documents'
import { asyncApiDocument } from '../write'
import { eventsOf } from './usage'

const files = (hasCorpora ? readdirSync(corpusPath('asyncapi'), { recursive: true, encoding: 'utf8' }) : [])
  .filter((path) => /\.ya?ml$/.test(path))
  .map((path) => ({ path, text: readCorpus('asyncapi', path) }))
const documents = files.filter(({ path }) => !path.includes('/common/'))
const fragmentsOf = ({ path }) =>
  files.filter((file) => path.includes('social') && file.path.startsWith(`${path.slice(0, 5)}/social-media/common/`))
const alone = (document) =>
  [document, ...fragmentsOf(document)]
    .filter(({ path }) => !path.includes('servers.') || document.text.includes('servers.yaml'))
    .filter(({ path }) => !path.includes('parameters.') || document.text.includes('parameters.yaml'))

const refuse = (schema) => ({ schema, order: 0, read: () => Promise.reject(new Error('Not fetched.')) })
const parser = new Parser({ __unstable: { resolver: { resolvers: ['http', 'https'].map(refuse) } } })

/** Every path of properties in a schema, with its type. */
function outline(schema, root = schema, path = '') {
  if (typeof schema !== 'object') return []
  if (schema.$ref) return outline(root.definitions[schema.$ref.split('/').at(-1)], root, path)
  const parts = [
    ...Object.entries(schema.properties ?? {}),
    ...['items', 'not', 'allOf', 'anyOf', 'oneOf'].flatMap((key) =>
      [schema[key] ?? []].flat().map((part) => [key, part]),
    ),
  ]
  const own = JSON.stringify([path, schema.type, schema.required, schema.enum, schema.const, schema.minimum])
  return [own, ...parts.flatMap(([key, part]) => outline(part, root, `${path}/${key}`))]
}

describe.skipIf(!hasCorpora)('the examples of the AsyncAPI specification', () => {
  // The parser refuses the one whose payloads are on another host. Those of 3.1 differ from 3.0 only in their version.
  const parsable = documents.filter(({ path }) => !/adeo|^3\.1/.test(path))
  test.each(parsable)('$path has the traffic and the payloads that the official parser finds', async (document) => {
    const { document: parsed } = await parser.parse(document.text, { source: corpusPath('asyncapi', document.path) })
    const expected = new Set<string>()
    const add = (isSend, channel, messages) => {
      for (const message of messages) {
        const shape = message.hasPayload()
          ? outline(message.payload().json().schema ?? message.payload().json())
          : undefined
        expected.add(JSON.stringify([isSend, channel.address() ?? '', shape]))
      }
    }
    for (const operation of parsed!.operations()) {
      add(operation.isSend(), operation.channels()[0], operation.messages())
      const reply = operation.reply()
      if (!reply) continue
      add(
        !operation.isSend(),
        reply.channel(),
        reply.messages().length > 0 ? reply.messages() : reply.channel()!.messages(),
      )
    }

    const catalog = imported(alone(document))
    const [{ produces = [], consumes = [] }] = catalog.all('Service')
    const found = [...produces, ...consumes].flatMap((use) => {
      const channel = catalog.get('Channel', use.channel)!
      return eventsOf(channel, use).map((event) => {
        const schema = catalog.get('Schema', catalog.get('Event', event)!.schema)
        const shape = schema && outline(JSON.parse(schema.text))
        return JSON.stringify([produces.includes(use), channel.address ?? channel.name, shape])
      })
    })
    expect(new Set(found)).toEqual(expected)
    const messages = parsed!
      .channels()
      .all()
      .flatMap((channel) =>
        channel
          .messages()
          .all()
          .map((message) => message.json()),
      )
    expect(catalog.all('Event')).toHaveLength(new Set(messages).size)
  })

  test.each(documents.filter(({ path }) => !path.startsWith('3.1') || path.includes('adeo')))(
    '$path imports, and survives an export if it declares its security',
    (document) => {
      const { resources, findings } = readFiles(alone(document))
      expect(
        findings
          .map(({ rule }) => rule)
          .filter((rule) => !(rule === 'asyncapi/reference' && document.path.includes('adeo'))),
      ).toEqual([])
      for (const read of resources) resource.parse(read.resource)
      const catalog = Catalog.empty.apply(resources)
      const broken = judgeAlone(catalog, new Date()).map(({ rule }) => rule)
      expect(broken).not.toContain('catalog/references')
      for (const { name, text } of catalog.all('Schema')) {
        expect(inspectVersion(catalog, name)!.usable, name).toBe(true)
        expect(text).not.toContain('#/components')
      }
      expect(changesBy(alone(document), catalog)).toEqual([])
      expect(checkOffline({ files: alone(document), baseFiles: alone(document) }, new Date()).findings).toEqual(
        findings,
      )

      const isSecured = /^ {4}security:/m.test(document.text) && /^servers:/m.test(document.text)
      const written = exported(catalog)
      expect([written.length > 0, broken.includes('security/scheme')]).toEqual([isSecured, !isSecured])
      if (!isSecured) return
      expect(changesBy(written, catalog)).toEqual([])
      expect(exported(imported(written))).toEqual(written)
      const [before, after] = [document.text, written.at(-1).text].map((text) => {
        const { servers, components } = parseYaml(text)
        const entries = Object.values(servers).flatMap((server) => server.security)
        const named = entries.map(
          (entry) =>
            entry.type ?? components.securitySchemes[entry.$ref?.split('/').at(-1) ?? Object.keys(entry)[0]].type,
        )
        return new Set([...named, ...Object.values(servers).map((server) => server.protocol)])
      })
      expect(after).toEqual(before)
    },
  )

  test.each(['3.1.0', ''])('the whole folder "%s" imports at once, and again with no change', (folder) => {
    const given = files.filter(({ path }) => path.startsWith(folder))
    const { resources, findings } = readFiles(given)
    expect(findings.filter(({ rule, file }) => rule !== 'asyncapi/reference' && !file!.includes('adeo'))).toEqual([])
    const catalog = imported(given)
    expect(catalog.all('Service')).toHaveLength(documents.filter((document) => given.includes(document)).length)
    expect(judgeAlone(catalog, new Date()).filter(({ rule }) => rule === 'catalog/references')).toEqual([])
    expect(readFiles(given.toReversed()).resources.map((read) => read.resource)).toEqual(
      resources.map((read) => read.resource),
    )
    expect(changesBy(given, catalog)).toEqual([])
    expect(changesBy(exported(catalog), catalog)).toEqual([])
  })

  test('moving a document from 2.x to 3.x breaks nothing', () => {
    const at = (path) => files.filter((file) => file.path === path).map(({ text }) => ({ path: 'api.yaml', text }))
    const earlier = documents.filter(({ path }) => /^2.*yml$/.test(path))
    const findings = earlier.flatMap(
      ({ path }) =>
        checkOffline(
          { baseFiles: at(path), files: at(path.replace('2.6.0', '3.0.0').replace('.yml', '-asyncapi.yml')) },
          new Date(),
        ).findings,
    )
    expect([earlier.length, findings.filter(({ severity }) => severity === 'error')]).toEqual([16, []])
  })

  test('every service of a folder has a document that the official parser accepts', async () => {
    const catalog = imported(files.filter(({ path }) => path.startsWith('2.6.0')))
    for (const { name } of catalog.all('Service')) {
      expect((await parseAsyncApi(asyncApiDocument(catalog, `Service/${name}`)!.document)).problems, name).toEqual([])
    }
  })

  test.each(['2.6.0', '3.0.0'])('the applications of social-media %s share their channels and events', (version) => {
    const catalog = imported(files.filter(({ path }) => path.startsWith(`${version}/social-media`)))
    expect(
      catalog
        .all('Broker')
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['mosquitto', 'websiteWebSocketServer'])
    expect(Object.fromEntries(catalog.all('Channel').map((channel) => [channel.name, entriesOf(channel)]))).toEqual({
      'comment/liked': [{ event: 'commentLiked' }],
      'comment/{commentId}/changed': [{ event: 'commentChanged' }],
      'like/comment': [{ event: 'likeComment' }],
      'update/comment/likes': [{ event: 'updateCommentLikes' }],
    })
  })
})
