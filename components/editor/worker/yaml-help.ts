import { isMap, isPair, isScalar, isSeq, parseDocument, visit } from 'yaml'
import * as z from 'zod'
import { toPointer } from '@/lib/model/json'
import { isResourceKey, type Kind, splitKey } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import { resource, type Resource } from '@/lib/model/resource'

type Shape = z.core.JSONSchema.JSONSchema
type Path = (string | number)[]

/** The word at the caret, from `start` to `end`. */
export interface YamlPlace {
  text: string
  start: number
  end: number
}

export interface YamlHelp {
  /** `insert` is what follows a key. */
  keys: { name: string; summary?: string; insert: string; isPresent: boolean }[]
  values: string[]
  /** The kind of resource whose names belong here. */
  names?: Kind
}

const CARET = 'evsealCaret'
/** Set by an import, or edited on another tab. */
const NOT_TYPED = ['xregistry', 'text']

let kinds: Shape | undefined

function alternativesOf(shape: unknown): Shape[] {
  if (typeof shape !== 'object' || shape === null) return []
  const { anyOf, oneOf } = shape as Shape
  return (anyOf ?? oneOf)?.flatMap(alternativesOf) ?? [shape as Shape]
}

function constantsOf(shape: Shape): string[] {
  if (shape.type === 'boolean') return ['true', 'false']
  return (shape.enum ?? (shape.const === undefined ? [] : [shape.const])).map(String)
}

function shapesAt(kind: unknown, path: Path): Shape[] {
  const all = alternativesOf((kinds ??= z.toJSONSchema(resource, { io: 'input' })))
  const member = ({ items, properties = {}, additionalProperties }: Shape, step: string | number): unknown =>
    typeof step === 'number' ? items : Object.hasOwn(properties, step) ? properties[step] : additionalProperties
  return path.reduce(
    (shapes: Shape[], step) => shapes.flatMap((shape) => alternativesOf(member(shape, step))),
    all.filter(({ properties }) => (properties?.kind as Shape).const === kind),
  )
}

/** Where a word would stand if it were written at the caret. YAML that is half typed still parses that far. */
function find(
  { text, start, end }: YamlPlace,
  role: 'key' | 'value',
): { kind: unknown; path: Path; siblings: string[] } | undefined {
  const needsColon = role === 'key' && text[end] !== ':'
  const document = parseDocument(text.slice(0, start) + CARET + (needsColon ? ': ' : '') + text.slice(end))
  let found: ReturnType<typeof find>
  visit(document, {
    Scalar(position, scalar, ancestors) {
      if (scalar.value !== CARET || (position === 'key') !== (role === 'key')) return
      const nodes = [...ancestors, scalar]
      const path = ancestors.flatMap((node, depth): Path => {
        if (isSeq(node)) return [node.items.indexOf(nodes[depth + 1])]
        return isPair(node) && isScalar(node.key) && node.key !== scalar ? [String(node.key.value)] : []
      })
      const holder = ancestors.at(-2)
      const items = isMap(holder) ? holder.items : []
      found = { kind: document.get('kind'), path, siblings: items.map(({ key }) => String(key)) }
    },
  })
  return found
}

/** Asks the catalog's own links, with a resource that holds nothing but a name at that path. */
function kindNamedAt(kind: unknown, path: Path): Kind | undefined {
  const steps = path.map((step) => (typeof step === 'number' ? 0 : step))
  const probe = steps.reduceRight<unknown>((inner, step) => (step === 0 ? [inner] : { [step]: inner }), CARET)
  const link = [...linksOf({ ...(probe as object), kind } as Resource)].find(
    ({ pointer }) => pointer === toPointer(steps),
  )
  return link && isResourceKey(link.target) ? splitKey(link.target).kind : undefined
}

function keysAt(place: YamlPlace): YamlHelp['keys'] {
  const before = place.text.slice(place.text.lastIndexOf('\n', place.start - 1) + 1, place.start)
  const isInline = /\{([^{}[\]]|\[[^\]]*\])*$/.test(before) && /[{,]\s*$/.test(before)
  const at = isInline || /^[\s-]*$/.test(before) ? find(place, 'key') : undefined
  if (!at) return []
  const members = shapesAt(at.kind, at.path).flatMap(({ properties = {} }) => Object.entries(properties))
  return [...new Map(members)]
    .filter(([name]) => !NOT_TYPED.includes(name))
    .map(([name, shape]) => {
      const { description, type, items } = shape as Shape
      const values = alternativesOf(shape).flatMap(constantsOf)
      const what =
        values.length > 0 ? `One of: ${values.join(', ')}.` : type && `Type: ${type === 'array' ? 'list' : type}.`
      const nested = type === 'object' ? ':\n  ' : (items as Shape | undefined)?.type === 'object' ? ':\n  - ' : ': '
      const insert = place.text[place.end] === ':' ? '' : isInline ? ': ' : nested
      return { name, summary: [description, what].join(' ').trim(), insert, isPresent: at.siblings.includes(name) }
    })
}

/** What a resource's kind allows at a place in its YAML. */
export function yamlHelp(place: YamlPlace): YamlHelp {
  const at = find(place, 'value')
  const shapes = at ? shapesAt(at.kind, at.path) : []
  const names = at && shapes.some(({ type }) => type === 'string') ? kindNamedAt(at.kind, at.path) : undefined
  return { keys: keysAt(place), values: [...new Set(shapes.flatMap(constantsOf))], names }
}
