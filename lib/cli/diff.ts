import { parseArgs } from 'node:util'
import { describeFieldChange } from '@/lib/formats/describe-field-change'
import { detectFormat } from '@/lib/formats/detect'
import { judgeChange, type Evolution, type Rollout } from '@/lib/formats/evolution'
import { diffFields, type FieldChange } from '@/lib/formats/field-changes'
import type { Format, SchemaSource } from '@/lib/formats/format'
import { ParsedSchema } from '@/lib/formats/parsed-schema'
import { isBlocking, type Finding } from '@/lib/model/finding'
import {
  DEFAULT_LEVEL,
  FORMAT_NAMES,
  JSON_SCHEMA_DRAFTS,
  LEVELS,
  WRITER_MODES,
  type FormatName,
  type Level,
} from '@/lib/model/schema-terms'
import { readSchemaFile, type SchemaFile } from './diff-files'
import { printable, printFindings } from './print-findings'
import { UsageError } from './usage-error'

/** One format is loaded and not the table of all, because starting is most of this command's time. */
const LOADERS: Record<FormatName, () => Promise<Format>> = {
  avro: async () => (await import('@/lib/formats/avro/avro')).avro,
  protobuf: async () => (await import('@/lib/formats/protobuf/protobuf')).protobuf,
  'json-schema': async () => (await import('@/lib/formats/json-schema/json-schema')).jsonSchema,
  'json-structure': async () => (await import('@/lib/formats/json-structure/json-structure')).jsonStructure,
}

const OPTIONS = {
  format: { type: 'string' },
  level: { type: 'string' },
  writers: { type: 'string' },
  draft: { type: 'string' },
  json: { type: 'boolean' },
} as const

const LISTED_CHANGES = 50
const SIGNS: Record<FieldChange['kind'], string> = { added: '+', removed: '-', renamed: '~', changed: '~' }
const ROLLOUTS: Record<Rollout, string> = {
  'any-order': 'producers and consumers can be deployed in any order',
  'consumers-first': 'deploy consumers first, then producers',
  'producers-first': 'deploy producers first, then consumers',
  none: 'no order of deployment is proved to work',
}

function choice<T extends string>(option: string, given: string | undefined, allowed: readonly T[]): T | undefined {
  const chosen = allowed.find((name) => name.toLowerCase() === given?.toLowerCase())
  if (given === undefined || chosen) return chosen
  throw new UsageError(`--${option} takes ${allowed.join(', ')}, not "${printable(given)}".`)
}

function inFile({ path }: SchemaFile, findings: Finding[]): Finding[] {
  return findings.map((finding) => ({ ...finding, file: path }))
}

/** Neighbouring files are looked at only when the schema does not stand by itself. */
async function parse(file: SchemaFile, other: SchemaFile, source: SchemaSource): Promise<ParsedSchema> {
  const format = await LOADERS[source.format]()
  const alone = new ParsedSchema(format, source)
  if (alone.findings.length === 0) return alone
  const references = (await import('./diff-neighbours')).findReferences(file, source.format, other)
  return Object.keys(references).length === 0 ? alone : new ParsedSchema(format, { ...source, references })
}

function printChanges(changes: FieldChange[]): string {
  const lines = changes
    .slice(0, LISTED_CHANGES)
    .map((change) => `  ${SIGNS[change.kind]} ${printable(describeFieldChange(change))}\n`)
  if (changes.length > LISTED_CHANGES) lines.push(`  … and ${changes.length - LISTED_CHANGES} more.\n`)
  return lines.length > 0 ? `Fields\n${lines.join('')}` : 'No field changes.\n'
}

function printVerdicts({ verdict, safe, versions: [pair], rollout }: Evolution, level: Level): string {
  const reason = verdict === 'compatible' ? 'compatible, but a value changes meaning or is lost' : verdict
  const isHarmful = verdict === 'compatible' && !safe
  return [
    `Backward: ${pair?.backward} (the new schema reads old events)`,
    `Forward:  ${pair?.forward} (the old schema reads new events)`,
    `Rollout:  ${isHarmful ? 'no order of deployment avoids the harm above' : ROLLOUTS[rollout]}`,
    '',
    safe ? `Passes ${level}.` : `Fails ${level}: ${reason}.`,
    '',
  ].join('\n')
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const level = choice('level', values.level, LEVELS) ?? DEFAULT_LEVEL
  const format = choice('format', values.format, FORMAT_NAMES)
  const writers = choice('writers', values.writers, WRITER_MODES)
  const draft = choice('draft', values.draft, JSON_SCHEMA_DRAFTS)
  const [oldFile, newFile] = positionals.length === 2 ? positionals.map(readSchemaFile) : []
  if (!oldFile || !newFile) throw new UsageError('Name two schema files: evseal diff OLD NEW')

  const [oldFormat, newFormat] = [oldFile, newFile].map(({ path, text }) => format ?? detectFormat(path, text))
  const either = oldFormat ?? newFormat
  if (!either) {
    const names = FORMAT_NAMES.join(', ')
    throw new UsageError(`${printable(newFile.path)} does not show which format it is. Give --format: ${names}.`)
  }
  const old = await parse(oldFile, newFile, { format: oldFormat ?? either, text: oldFile.text, draft, writers })
  const next = await parse(newFile, oldFile, { format: newFormat ?? either, text: newFile.text, draft, writers })
  // The old version is published already, so only a flaw that leaves it without a meaning counts.
  const flaws = [...inFile(oldFile, old.usable ? [] : old.findings), ...inFile(newFile, next.findings)].filter(
    isBlocking,
  )
  if (flaws.length > 0) throw new UsageError(printFindings(flaws).trimEnd())

  const evolution = judgeChange(old, next, { level, bindingOnly: values.json })
  const { verdict, safe } = evolution
  const findings = inFile(newFile, evolution.findings)
  if (values.json) {
    process.stdout.write(`${JSON.stringify({ verdict, safe, findings })}\n`)
  } else {
    const changes = printChanges(diffFields(old.fields, next.fields))
    process.stdout.write([printFindings(findings), changes, printVerdicts(evolution, level)].filter(Boolean).join('\n'))
  }
  return safe ? 0 : 1
}
