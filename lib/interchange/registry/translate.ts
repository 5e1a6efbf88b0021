import { fingerprintOf } from '@/lib/formats/identity'
import { LIMITS } from '@/lib/model/limits'
import { FORMAT_NAMES, SCHEMA_TYPES } from '@/lib/model/schema-terms'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { splitSubject } from '@/lib/model/subjects'
import { localName, type Placement, referredSubject } from './placement'
import type { RemoteSubject } from './walk'
import type { Settings } from './wire'

export type NumberedVersion = SchemaVersion & { id: number }

/** Another registry's subject, in the catalog's terms. */
export interface Arrival {
  name: string
  /** What that registry calls it. */
  remote: string
  isRenamed: boolean
  versions: NumberedVersion[]
  settings: Settings
  /** Why it cannot be taken. */
  problem?: string
}

function stated<Value extends object>(value: Value | undefined): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined
}

function translateSubject(
  { name: remote, rows, settings = {}, problem }: RemoteSubject,
  placement: Placement,
  latestOf: (subject: string) => number,
): Arrival {
  const versions: NumberedVersion[] = []
  for (const [index, row] of rows.entries()) {
    const { version, id, guid, schemaType, schema: text, references = [], metadata, ruleSet, deleted } = row
    const format = FORMAT_NAMES.find((name) => SCHEMA_TYPES[name] === (schemaType || 'AVRO'))
    if (!format) problem ??= `Its version ${version} is of the type ${schemaType}, which evseal does not know.`
    if (text.length > LIMITS.schemaLength) problem ??= `Its version ${version} is longer than a schema may be.`
    if (version === 0) problem ??= 'It has a version 0, and versions count from 1.'
    const next = rows[index + 1]?.ts
    versions.push({
      version,
      id,
      guid: guid && /^[\w-]{1,64}$/.test(guid) ? guid : undefined,
      format: format ?? 'avro',
      text,
      references: references.map((to) => {
        const target = referredSubject(remote, to.subject)
        const schema = localName(target, placement).name
        return { name: to.name, schema, version: to.version > 0 ? to.version : latestOf(target) }
      }),
      metadata: stated(metadata),
      ruleSet: stated(ruleSet),
      withdrawn: deleted || undefined,
      supersededAt: next ? new Date(next).toISOString() : undefined,
    })
  }
  const alias = settings.alias ? localName(referredSubject(remote, settings.alias), placement).name : undefined
  return { ...localName(remote, placement), remote, versions, settings: { ...settings, alias }, problem }
}

export function translate(subjects: readonly RemoteSubject[], placement: Placement): Arrival[] {
  const rowsOf = new Map(subjects.map(({ name, rows }) => [name, rows]))
  const latestOf = (name: string): number => rowsOf.get(name)?.findLast(({ deleted }) => !deleted)?.version ?? 1
  const arrivals = subjects.map((subject) => translateSubject(subject, placement, latestOf))

  const holders = new Map<string, { remote: string; version: NumberedVersion }>()
  for (const arrival of arrivals.filter(({ problem }) => !problem)) {
    for (const version of arrival.versions) {
      const key = `${version.id}${splitSubject(arrival.name).context}`
      const first = holders.get(key)
      if (!first) holders.set(key, { remote: arrival.remote, version })
      else if (fingerprintOf(first.version) !== fingerprintOf(version)) {
        arrival.problem ??= `The registry gives the id ${version.id} to its version ${version.version}, and to a different schema in ${first.remote}.`
      }
    }
  }
  return arrivals
}

function referredNames({ versions }: Arrival): Set<string> {
  return new Set(versions.flatMap(({ references }) => references.map(({ schema }) => schema)))
}

/** Batches of about `size` versions, each of which refers only to itself and to those before it. */
export function* inBatches(arrivals: readonly Arrival[], size: number): Generator<Arrival[]> {
  const waiting = new Map(arrivals.map((arrival) => [arrival.name, arrival]))
  let batch: Arrival[] = []
  let weight = 0
  for (const first of waiting.values()) {
    const group = new Set([first])
    for (const arrival of group) {
      waiting.delete(arrival.name)
      batch.push(arrival)
      // A long text weighs as much as several short ones.
      for (const { text } of arrival.versions) weight += 1 + text.length / 4096
      for (const name of referredNames(arrival)) group.add(waiting.get(name) ?? first)
    }
    if (weight < size) continue
    yield batch
    batch = []
    weight = 0
  }
  if (batch.length > 0) yield batch
}
