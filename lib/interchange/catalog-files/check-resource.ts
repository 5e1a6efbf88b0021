import type { z } from 'zod'
import type { Finding } from '@/lib/model/finding'
import { isJsonObject, toPointer } from '@/lib/model/json'
import { KINDS, type ResourceKey } from '@/lib/model/keys'
import { disguiseProtoKeys, restoreProtoKeys, restoreProtoName } from '@/lib/model/proto-key'
import { keysOf, nearestWord, shapeAt } from './known-keys'
import type { YamlItem } from './yaml-documents'

type Path = readonly PropertyKey[]

export interface Flaw {
  path: Path
  message: string
  fix?: string
  part?: 'key'
}

type Kinds<Value> = z.ZodType<Value> & { options: readonly z.ZodObject[] }

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
}

const quote = (value: unknown): string => JSON.stringify(String(value).slice(0, 80))

const label = (path: Path): string =>
  path
    .map((segment, index) => (typeof segment === 'number' ? `[${segment}]` : `${index ? '.' : ''}${String(segment)}`))
    .join('')

function wrongType(path: Path, expected: readonly string[], input: unknown): Flaw {
  const wanted = [...new Set(expected.map((type) => TYPE_WORDS[type] ?? type))].join(' or ')
  if (input === null)
    return { path, message: `${label(path)} is empty.`, fix: `Write ${wanted}, or leave the key out.` }
  const needsQuotes = expected.includes('string') && !Array.isArray(input)
  const fix = isJsonObject(input) ? 'If it is a template such as {order_id}, put it in quotes.' : 'Put it in quotes.'
  return { path, message: `${label(path)} must be ${wanted}.`, fix: needsQuotes ? fix : undefined }
}

function* flawsOf(issue: z.core.$ZodIssue, kind: z.ZodObject, parent: Path = []): Generator<Flaw> {
  const path = [...parent, ...issue.path]
  if (issue.code === 'unrecognized_keys') {
    const known = keysOf(path.reduce(shapeAt, kind))
    for (const key of issue.keys) {
      const { word, isClose } = nearestWord(key, known)
      const fix = isClose ? `Did you mean "${word}"?` : `The nearest is "${word}". All keys: ${known.join(', ')}.`
      yield { path: [...path, key], part: 'key', message: `${quote(key)} is not a known key here.`, fix }
    }
  } else if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    const typeOf = ([first]: z.core.$ZodIssue[]): string[] =>
      first?.code === 'invalid_type' && first.path.length === 0 ? [first.expected] : []
    const meant = issue.errors.find((branch) => typeOf(branch).length === 0)
    if (!meant) yield wrongType(path, issue.errors.flatMap(typeOf), issue.input)
    for (const inner of meant ?? []) yield* flawsOf(inner, kind, path)
  } else if (issue.input === undefined && (issue.code === 'invalid_type' || issue.code === 'invalid_value')) {
    yield { path, message: `${label(path)} is missing.` }
  } else if (issue.code === 'invalid_type') {
    yield wrongType(path, [issue.expected], issue.input)
  } else if (issue.code === 'invalid_value') {
    const values = issue.values.map(String)
    const { word, isClose } = nearestWord(String(issue.input), values)
    const message = `${label(path)} must be one of ${values.join(', ')}.`
    yield { path, message, fix: isClose ? `Did you mean ${word}?` : undefined }
  } else {
    yield { path, message: `${label(path)} is not valid. ${issue.message.replace(/\.?$/, '.')}` }
  }
}

function kindFlaw(value: unknown): Flaw {
  const fix = `Write one of ${KINDS.join(', ')}.`
  if (!isJsonObject(value)) return { path: [], message: 'A resource is a mapping with a kind and a name.' }
  if (typeof value.kind === 'string') {
    const { word, isClose } = nearestWord(value.kind, KINDS)
    const message = `${quote(value.kind)} is not a kind of resource.`
    return { path: ['kind'], message, fix: isClose ? `Did you mean ${word}?` : fix }
  }
  const slip = Object.keys(value).find((key) => key !== 'kind' && nearestWord(key, ['kind']).isClose)
  if (!slip) return { path: ['kind'], message: 'The resource has no kind.', fix }
  return { path: [slip], part: 'key', message: `${quote(slip)} is not a known key here.`, fix: 'Did you mean "kind"?' }
}

export function invalidResource(item: YamlItem, { path, part, ...words }: Flaw): Finding {
  const { kind, name } = isJsonObject(item.value) ? item.value : {}
  const isNamed = KINDS.some((known) => known === kind) && typeof name === 'string' && name !== ''
  const pointer = toPointer(path)
  const resource = isNamed ? (`${kind as string}/${name}` as ResourceKey) : undefined
  return {
    rule: 'file/invalid-resource',
    severity: 'error',
    ...words,
    resource,
    pointer,
    ...item.locate(pointer, part),
  }
}

/** Fits a document to its kind, or says in a user's words where it does not fit. */
export function checkResource<Value>(item: YamlItem, kinds: Kinds<Value>): { value?: Value; findings: Finding[] } {
  const { value } = item
  const kind = isJsonObject(value) && kinds.options.find(({ shape }) => shape.kind.value === value.kind)
  if (!kind) return { findings: [invalidResource(item, kindFlaw(value))] }

  const { data, error } = kinds.safeParse(disguiseProtoKeys(value), { reportInput: true })
  const flaws = error?.issues.flatMap((issue) => [...flawsOf(issue, kind)]) ?? []
  const restore = ({ path, message, ...flaw }: Flaw): Flaw => ({
    ...flaw,
    path: path.map((segment) => (typeof segment === 'string' ? restoreProtoName(segment) : segment)),
    message: restoreProtoName(message),
  })
  return {
    value: restoreProtoKeys(data),
    findings: flaws.map((flaw) => invalidResource(item, restore(flaw))),
  }
}
