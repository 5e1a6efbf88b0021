import { closest, distance } from 'fastest-levenshtein'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, splitKey } from '@/lib/model/keys'
import { linksOf } from '@/lib/model/links'
import { entriesOf, schemasOnChannel } from '@/lib/model/topology'
import { isDevelopment } from '../policy'
import { at, defineRule, type Violation } from '../rule'
import type { Scope } from '../scope/scope'

const MOST_CANDIDATES = 2000

function fixFor(name: string, known: readonly string[], otherwise: string): string {
  const nearest = known.length > 0 && known.length <= MOST_CANDIDATES ? closest(name, known) : undefined
  return nearest && distance(name, nearest) <= Math.max(2, name.length / 5) ? `Did you mean "${nearest}"?` : otherwise
}

function* brokenLinks({ resources, catalog, policy }: Scope): Generator<Violation> {
  for (const resource of resources) {
    // Plans and waivers stay as a record of what has since been removed.
    const isRecord = resource.kind === 'MigrationPlan' || resource.kind === 'Waiver'
    for (const { target, pointer } of linksOf(resource)) {
      const { kind, name } = splitKey(target)
      const found = isRecord && kind !== 'Team' ? catalog.lastKnown(target) : catalog.byKey(target)
      const place = { at: { resource: keyOf(resource), pointer }, about: target }
      if (!found) {
        const fix = fixFor(
          name,
          catalog.all(kind).map((known) => known.name),
          `Add the ${kind}, or correct the name.`,
        )
        yield { ...place, message: `${resource.name} refers to the ${kind} "${name}", which does not exist.`, fix }
      } else if (isDevelopment(policy, found)) {
        const message = `${resource.name} is in production, but refers to ${name}, which is in development.`
        yield { ...place, about: `${target} in development`, message, fix: 'Refer to a reviewed resource.' }
      }
    }
  }
}

function* schemaNames(scope: Scope): Generator<Violation> {
  for (const schema of scope.all('Schema')) {
    const { references = [] } = scope.catalog.versionsOf(schema.name).at(-1) ?? {}
    for (const [index, { schema: name, version }] of references.entries()) {
      const versions = scope.catalog.versionsOf(name)
      if (versions.length === 0 || versions.some((held) => held.version === version)) continue
      const message = `${schema.name} refers to version ${version} of ${name}, which does not exist.`
      yield {
        at: at(schema, 'references', index, 'version'),
        about: `${name} ${version}`,
        message,
        fix: 'Name a published version.',
      }
    }

    const inspected = schema.tags && inspectVersion(scope.catalog, schema.name)
    if (!inspected?.usable) continue
    const paths = new Set(inspected.fields.map(({ path }) => path))
    for (const path of Object.keys(schema.tags ?? {}).filter((tagged) => !paths.has(tagged))) {
      const message = `${schema.name} tags "${path}", which is not one of its fields, so the tag protects nothing.`
      yield {
        at: at(schema, 'tags', path),
        about: `tag ${path}`,
        message,
        fix: fixFor(path, [...paths], 'Remove the tag.'),
      }
    }
  }
}

function everHad(catalog: Catalog, schema: string, field: string): boolean {
  return catalog
    .historyOf(schema)
    .some(({ version }) => inspectVersion(catalog, schema, version)?.fields.some(({ path }) => path === field))
}

function* serviceNames({ producers, consumers, catalog }: Scope): Generator<Violation> {
  for (const use of [...producers, ...consumers]) {
    const carried = new Set(entriesOf(use.channel).map(({ event }) => event))
    const { events = [] } = 'production' in use ? use.production : use.consumption
    for (const [index, event] of events.entries()) {
      if (carried.has(event) || !catalog.get('Event', event)) continue
      const message = `${use.service.name} names ${event}, which ${use.channel.name} does not carry.`
      yield {
        at: use.place('events', index),
        about: `${use.channel.name} ${event}`,
        message,
        fix: 'Name its channel, or drop it.',
      }
    }
  }

  for (const { service, channel, consumption, place, id } of consumers) {
    const { version, fields = [], events } = consumption
    const schemas = schemasOnChannel(catalog, channel, events).filter((name) => catalog.get('Schema', name))
    const read = schemas.flatMap((name) => inspectVersion(catalog, name, version) ?? [])
    if (schemas.length > 0 && read.length === 0) {
      const message = `${service.name} reads ${channel.name} with version ${version}, which does not exist.`
      yield { at: place('version'), about: `${id} version ${version}`, message, fix: 'Name a published version.' }
    }
    if (fields.length === 0 || read.length === 0 || !read.every(({ usable }) => usable)) continue
    const paths = new Set(read.flatMap((schema) => schema.fields.map(({ path }) => path)))
    for (const [index, field] of fields.entries()) {
      if (paths.has(field)) continue
      yield {
        at: place('fields', index),
        about: `${id} field ${field}`,
        // A signed removal leaves the name behind. A mistyped one would keep the consumer out of the real field's reviews.
        severity: schemas.some((name) => everHad(catalog, name, field)) ? 'warning' : 'error',
        message: `${service.name} uses "${field}", which nothing on ${channel.name} has.`,
        fix: fixFor(field, [...paths], 'Remove it from fields.'),
      }
    }
  }
}

function* ruleIds(scope: Scope): Generator<Violation> {
  const ids = scope.rules.map(({ id }) => id)
  const named = [
    ...scope.all('Waiver').map((waiver) => ({ id: waiver.rule, place: at(waiver, 'rule') })),
    ...scope
      .all('Policy')
      .flatMap((policy) =>
        (policy.scopes ?? []).flatMap(({ severities = {} }, index) =>
          Object.keys(severities).map((id) => ({ id, place: at(policy, 'scopes', index, 'severities', id) })),
        ),
      ),
  ]
  for (const { id, place } of named) {
    const rule = scope.rules.find((known) => known.id === id)
    if (!rule) {
      yield {
        at: place,
        about: id,
        message: `There is no rule "${id}".`,
        fix: fixFor(id, ids, 'Use an id from the rule reference.'),
      }
    } else if (rule.fixed && place.resource.startsWith('Waiver/')) {
      yield {
        at: place,
        about: id,
        message: `${id} is a fixed rule, which no waiver excuses.`,
        fix: 'Fix the finding itself.',
      }
    }
  }

  for (const policy of scope.all('Policy')) {
    for (const [index, { stages, severities = {} }] of policy.scopes?.entries() ?? []) {
      if (stages?.some((stage) => stage !== 'production')) continue
      for (const { id } of scope.rules.filter((rule) => rule.fixed && (severities[rule.id] ?? 'error') !== 'error')) {
        yield {
          at: at(policy, 'scopes', index, 'severities', id),
          about: `${id} fixed`,
          severity: 'warning',
          message: `${id} is a fixed rule, so this changes nothing in production.`,
          fix: 'Remove it, or limit the scope to other stages.',
        }
      }
    }

    const other = scope.catalog.all('Policy').find(({ name }) => name !== policy.name)
    if (!other) continue
    const message = `A catalog has one Policy, and ${other.name} is there already.`
    yield { at: at(policy, 'name'), about: 'second policy', message, fix: `Edit ${other.name} instead.` }
  }
}

export const catalogReferences = defineRule({
  id: 'catalog/references',
  requires: 'Every name refers to something that exists, and production refers to nothing in development.',
  why: 'A mistyped name silently takes a consumer, a tag or a dead-letter channel out of every check.',
  fixed: true,
  *check(scope) {
    yield* brokenLinks(scope)
    yield* schemaNames(scope)
    yield* serviceNames(scope)
    yield* ruleIds(scope)
  },
})
