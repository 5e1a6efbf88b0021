import { detectFormat } from '@/lib/formats/detect'
import { JsonOutline } from '@/lib/formats/json-outline'
import { parseJson } from '@/lib/formats/json-text'
import { TextLines } from '@/lib/formats/text-lines'
import type { InputFile } from '@/lib/model/catalog-input'
import type { Finding, TextRange } from '@/lib/model/finding'
import { fromPointer, isJsonObject, type JsonObject, toPointer } from '@/lib/model/json'
import { KINDS } from '@/lib/model/keys'
import { LIMITS } from '@/lib/model/limits'
import type { Tree } from './asyncapi/read/part'
import { resourceInFile } from './catalog-files/file-kinds'
import { keysOf, nearestWord } from './catalog-files/known-keys'
import { readYaml, type YamlItem } from './catalog-files/yaml-documents'
import { withExactNumbers } from './exact-numbers'
import { skipped, unreadable } from './file-findings'
import { READ_EXTENSIONS } from './input-names'
import { extensionOf } from './paths'
import type { SchemaText } from './schema-files/import-resolver'
import { withSpelledNumbers } from './xregistry/exact-json'

export interface ManifestFile {
  path: string
  document: JsonObject
  locate(pointer: string): TextRange | undefined
}

export type Classified =
  | { type: 'catalog'; path: string; items: YamlItem[] }
  | ({ type: 'manifest' } & ManifestFile)
  | ({ type: 'asyncapi' } & Tree)
  | ({ type: 'schema' } & SchemaText)
  /** `items` is what could be made out of a broken file. */
  | { type: 'other'; path: string; finding: Finding; items?: YamlItem[] }

const PROSE_EXTENSIONS = new Set('md mdx markdown rst adoc html properties'.split(' '))
const RESOURCE_KEYS = new Set(keysOf(resourceInFile))
const MEBIBYTE = 1024 * 1024

/** Why a file's text cannot be used at all, whatever it is meant to be. */
export function checkText({ path, text }: InputFile, limit: number = LIMITS.fileSize): Finding | undefined {
  const isLarge = text.length > limit || (text.length * 3 > limit && new TextEncoder().encode(text).length > limit)
  if (isLarge) return unreadable(path, `The file is larger than the limit of ${limit / MEBIBYTE} MiB.`)
  if (text.trim() === '') return unreadable(path, 'The file is empty.')
  if (!text.includes('\0')) return undefined
  return unreadable(path, 'The file is not UTF-8 text.', undefined, 'Save it as UTF-8.')
}

/** True also for a resource whose kind is mistyped or missing, so that it gets an error and is not passed over. */
function looksLikeResource(value: unknown): boolean {
  if (!isJsonObject(value) || 'apiVersion' in value) return false
  if (typeof value.kind === 'string' && nearestWord(value.kind, KINDS).isClose) return true
  const keys = Object.keys(value).map((key) => (RESOURCE_KEYS.has(key) ? key : key.toLowerCase()))
  if (!keys.includes('name')) return false
  const isKindSlip = ([key, kind]: [string, unknown]): boolean =>
    KINDS.some((known) => known === kind) && nearestWord(key, ['kind']).isClose
  const known = keys.filter((key) => RESOURCE_KEYS.has(key))
  return keys.includes('kind') || Object.entries(value).some(isKindSlip) || known.length > keys.length * 0.6
}

function isManifest(path: string, value: JsonObject): boolean {
  if (/\.(xreg|cereg)(\.\w+)?$/i.test(path)) return true
  if (isJsonObject(value.messagegroups) || isJsonObject(value.schemagroups)) return true
  const endpoints = isJsonObject(value.endpoints) ? Object.values(value.endpoints) : []
  return endpoints.some((endpoint) => isJsonObject(endpoint) && 'usage' in endpoint)
}

const other = (path: string, finding: Finding): Classified => ({ type: 'other', path, finding })

const unknownFile = (path: string): Classified =>
  other(path, skipped(path, 'This is not a catalog file, an AsyncAPI document, an xRegistry manifest or a schema'))

/** A tool's settings may have a section of this name too. */
function isAsyncApi(value: JsonObject): boolean {
  return 'asyncapi' in value && (!isJsonObject(value.asyncapi) || 'info' in value)
}

function classifyYaml({ path, text }: InputFile): Classified {
  const { items, error } = readYaml(text)
  if (error) {
    return {
      type: 'other',
      path,
      items,
      finding: unreadable(path, `The file cannot be read. ${error.message}`, error.range),
    }
  }
  if (items.some(({ value }) => looksLikeResource(value))) return { type: 'catalog', path, items }
  const [first] = items
  if (!first) return other(path, unreadable(path, 'The file holds no resource, only comments or empty documents.'))
  if (!isJsonObject(first.value)) return unknownFile(path)
  if (isAsyncApi(first.value)) {
    if (!items[1]) return { type: 'asyncapi', path, document: first.exact, locate: first.locate }
    return other(
      path,
      unreadable(path, 'A file holds one AsyncAPI document, and nothing after it.', items[1].locate('')),
    )
  }
  if (items.length > 1 || !isManifest(path, first.value)) return unknownFile(path)
  // Through JSON, each alias becomes a copy of its own.
  const document = JSON.parse(JSON.stringify(first.exact)) as JsonObject
  return { type: 'manifest', path, document, locate: first.locate }
}

/** A manifest holds many resources, whose findings ask one at a time, so its outline and lines are kept. */
function jsonLocator(text: string): ManifestFile['locate'] {
  let index: { outline: JsonOutline; lines: TextLines } | undefined
  return (pointer) => {
    index ??= { outline: new JsonOutline(text), lines: new TextLines(text) }
    const { keyStart, start, end } = index.outline.nearest(pointer).span
    return index.lines.range(keyStart, '{['.includes(text.charAt(start)) ? start + 1 : end)
  }
}

function classifyJson(file: InputFile): Classified {
  const { path, text } = file
  const { value, problem } = parseJson(text, LIMITS.fileSize)
  if (problem) return other(path, unreadable(path, `The file is not valid JSON. ${problem.message}`, problem.range))
  const locate = jsonLocator(text)
  if (isJsonObject(value) && isAsyncApi(value))
    return { type: 'asyncapi', path, document: withExactNumbers(text, value), locate }
  if (isJsonObject(value) && isManifest(path, value)) {
    return { type: 'manifest', path, document: withSpelledNumbers(text, value), locate }
  }
  if (/\.xreg\.json$/i.test(path)) return other(path, unreadable(path, 'An xRegistry manifest is a JSON object.'))
  // Cut short, the text of an oversized schema still shows what it is.
  const format = detectFormat(path, text.slice(0, LIMITS.schemaLength))
  if (format) return asSchema({ ...file, format })
  // The YAML reader keeps places and notices a repeated key.
  return [value].flat().some(looksLikeResource) ? classifyYaml(file) : unknownFile(path)
}

/** A file that an AsyncAPI document refers to, whatever it looks like by itself. */
export function readFragment(file: InputFile): Tree | Finding {
  const { path, text } = file
  const finding = checkText(file)
  if (finding) return finding
  if (extensionOf(path) === 'proto') return { path, document: text, locate: () => undefined }
  const { value } = parseJson(text, LIMITS.fileSize)
  if (value !== undefined) return { path, document: withExactNumbers(text, value), locate: jsonLocator(text) }
  const { items, error } = readYaml(text)
  if (error) return unreadable(path, `The file cannot be read. ${error.message}`, error.range)
  const [first, second] = items
  if (!second) return { path, document: first?.exact ?? null, locate: (pointer) => first?.locate(pointer) }
  const locate: Tree['locate'] = (pointer) => {
    const [index, ...rest] = fromPointer(pointer)
    return (items[Number(index)] ?? first)?.locate(toPointer(rest))
  }
  return { path, document: items.map(({ exact }) => exact), locate }
}

function asSchema(schema: SchemaText): Classified {
  const finding = checkText(schema, LIMITS.schemaLength)
  return finding ? other(schema.path, finding) : { type: 'schema', ...schema }
}

/** Tells what a file is by its content and its name. A file under an unknown name is never an error for its syntax. */
export function classify(file: InputFile): Classified {
  const { path, text } = file
  const extension = extensionOf(path)
  const isExpected = READ_EXTENSIONS.has(extension)
  const finding = checkText(file)
  if (PROSE_EXTENSIONS.has(extension) || (finding && !isExpected)) return unknownFile(path)
  if (finding) return other(path, finding)
  if (extension === 'yaml' || extension === 'yml') return classifyYaml(file)
  if (extension === 'proto') return asSchema({ ...file, format: 'protobuf' })
  if (isExpected) return classifyJson(file)

  if (/^\s*[{[]/.test(text)) {
    return parseJson(text, LIMITS.fileSize).problem ? unknownFile(path) : classifyJson(file)
  }
  if (new RegExp(`^kind: *(${KINDS.join('|')})\\b`, 'm').test(text)) return classifyYaml(file)
  if (/^asyncapi: *["']?\d/m.test(text)) return classifyYaml(file)
  const isProtobuf = /^syntax ?= ?["']proto/m.test(text)
  return isProtobuf ? asSchema({ ...file, format: 'protobuf' }) : unknownFile(path)
}
