import { Document, isScalar, visit } from 'yaml'
import type { Finding, TextRange } from '@/lib/model/finding'
import { isJsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { resource as kinds, type Resource } from '@/lib/model/resource'
import { unreadable } from '../file-findings'
import { checkResource, invalidResource } from './check-resource'
import { withoutCredentials } from './credentials'
import { resourceInFile } from './file-kinds'
import { keysOf, shapeAt } from './known-keys'
import { settleLongNumbers } from './long-numbers'
import { readYaml } from './yaml-documents'

const LONGEST_INLINE_LIST = 60
const LAST_KEYS = ['history', 'text', 'xregistry']

/** Orders keys as the kind declares them. Maps of the user's own keys are sorted; an example's payload is left alone. */
function ordered(value: unknown, shape: unknown): unknown {
  if (Array.isArray(value)) return value.map((item, index) => ordered(item, shapeAt(shape, index)))
  if (!isJsonObject(value)) return value
  const known = keysOf(shape)
  const rank = (key: string): number =>
    LAST_KEYS.includes(key) ? known.length + LAST_KEYS.indexOf(key) : known.indexOf(key)
  const keys = Object.keys(value).filter((key) => value[key] !== undefined)
  keys.sort()
  if (known.length > 0) keys.sort((first, second) => rank(first) - rank(second))
  const isPayload = (key: string): boolean => key === 'data' && known.includes(key)
  return new Map(keys.map((key) => [key, isPayload(key) ? value[key] : ordered(value[key], shapeAt(shape, key))]))
}

/** A resource as a file writes it. No line is folded, so that a changed word changes one line of a diff. */
export function toYaml(written: { kind: string }): string {
  const shape = resourceInFile.options.find((option) => option.shape.kind.value === written.kind)
  const document = new Document(ordered(written, shape), { aliasDuplicateObjects: false })
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar) && list.items.join(', ').length <= LONGEST_INLINE_LIST
    },
    Scalar(role, scalar) {
      const { value } = scalar
      if (typeof value !== 'string') return
      // Unquoted, the first would merge a mapping, and the others would lose their white space or a leading mark.
      const isFragile = role === 'key' ? value === '<<' : /^\s*$|^\s.*\n|[\u2028\u2029\uFEFF]/s.test(value)
      if (isFragile) scalar.type = 'QUOTE_DOUBLE'
    },
  })
  return document.toString({
    lineWidth: 0,
    flowCollectionPadding: false,
    blockQuote: 'literal',
    doubleQuotedAsJSON: true,
  })
}

/** A Schema is written without its text, which has an editor of its own. */
export function resourceToYaml(resource: Resource): string {
  const written = { ...resource, text: undefined }
  return toYaml(written)
}

export interface ResourceFromYaml {
  /** Absent when a finding is an error. */
  resource?: Resource
  findings: Finding[]
  locate(pointer: string): TextRange | undefined
}

/** Reads one resource. `schemaText` is the text of a Schema whose YAML has none. */
export function resourceFromYaml(text: string, { schemaText }: { schemaText?: string } = {}): ResourceFromYaml {
  const refuse = (finding: Finding): ResourceFromYaml => ({ findings: [finding], locate: () => undefined })
  if (text.length > LIMITS.fileSize) return refuse(unreadable(undefined, 'The text is too long to be a resource.'))
  const { items, error } = readYaml(text)
  const [item, second] = items
  if (error) return refuse(unreadable(undefined, `This is not valid YAML. ${error.message}`, error.range))
  if (!item) return refuse(unreadable(undefined, 'There is no resource here.', undefined, 'Write a kind and a name.'))
  if (second) return refuse(invalidResource(second, { path: [], message: 'Only one resource can be edited here.' }))

  const settled = settleLongNumbers(item)
  const { value: written, locate } = settled.item
  const isSchema = isJsonObject(written) && written.kind === 'Schema'
  const { value, findings } = checkResource(
    { ...item, value: isSchema ? { text: schemaText, ...written } : written },
    kinds,
  )
  if (value?.kind !== 'Service') return { resource: value, findings: [...findings, ...settled.findings], locate }
  const safe = withoutCredentials(value)
  const placed = safe.findings.map((finding) => ({ ...finding, ...locate(finding.pointer ?? '', 'key') }))
  return { resource: safe.service, findings: [...placed, ...settled.findings], locate }
}
