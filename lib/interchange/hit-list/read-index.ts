import { digestOf } from '@/lib/model/digest'
import { isJsonObject, withoutUndefined } from '@/lib/model/json'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import { LIMITS } from '@/lib/model/limits'
import { Part } from '../asyncapi/read/part'
import { References } from '../asyncapi/read/references'
import { checkText, readFragment } from '../classify'
import { withRoundedNumbers } from '../exact-numbers'
import { asyncApiRows, openApiRows } from './api-rows'
import { listRows } from './list-rows'
import { addressWithoutSecrets } from './secrets'
import { Unusable } from './unusable'

/** Gives each row the fingerprint by which a later seeding sees that it has changed or gone: `kind:index:content`. */
export function seeded(kind: string, offered: HitListRow[], index = ''): HitListRow[] {
  const origin = `${kind}:${digestOf({ index: addressWithoutSecrets(index) }).slice(-6)}`
  const rows = offered.map(({ id, url, ...row }) =>
    withoutUndefined({
      id: id.replace(/\b[a-z]+:\/\/\S+/i, addressWithoutSecrets),
      ...row,
      url: url && addressWithoutSecrets(url),
    }),
  )
  const distinct = [...new Map(rows.map((row) => [row.id, row])).values()]
  if (distinct.length === 0) throw new Unusable('It lists no operation, topic or feed.')
  if (distinct.length > LIMITS.hitListRows)
    throw new Unusable(`It lists more than the limit of ${LIMITS.hitListRows} rows.`)
  return distinct.map((row) => {
    const { id, url, summary, documented } = row
    return { ...row, fingerprint: `${origin}:${digestOf({ id, url, summary, documented }).slice(-12)}` }
  })
}

/** The rows of an OpenAPI, Swagger or AsyncAPI document, of a table, or of a plain list. */
export function readIndex(given: string, index?: string): HitListRow[] {
  const file = { path: 'index', text: given.replace(/^\uFEFF/, '') }
  const flaw = checkText(file)
  if (flaw) throw Unusable.of(flaw)
  if (/^\s*</.test(file.text))
    throw new Unusable('This is a web page or XML. Give the API document that it shows, or a list.')
  if (!/^\s*[{[]/.test(file.text) && !/^[ \t]*["']?(openapi|swagger|asyncapi|paths)["']?[ \t]*:/im.test(file.text))
    return seeded('list', listRows(file.text), index)

  const fragment = readFragment(file)
  if ('rule' in fragment) throw Unusable.of(fragment)
  const tree = { ...fragment, document: withRoundedNumbers(fragment.document) }
  const references = new References(() => undefined)
  const root = Part.at(references, { tree, pointer: '', value: tree.document })
  const has = (key: string): boolean => isJsonObject(tree.document) && key in tree.document
  if (!has('asyncapi') && !has('paths'))
    throw new Unusable('This is no OpenAPI, Swagger or AsyncAPI document: it has neither "paths" nor "asyncapi".')

  // An operation that is passed over in silence is the failure that a hit list is there to prevent.
  root.get(has('asyncapi') ? 'channels' : 'paths').entries()
  const [lost] = references.findings
  if (lost) throw Unusable.of({ ...lost, fix: 'Bundle the document into one file.' })
  return has('asyncapi')
    ? seeded('asyncapi', asyncApiRows(root), index)
    : seeded('openapi', openApiRows(root, index), index)
}
