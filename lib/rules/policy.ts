import type { Catalog } from '@/lib/model/catalog'
import type { Severity } from '@/lib/model/finding'
import type { Policy, PolicyScope } from '@/lib/model/kinds/policy'
import { ownerOf, type Resource } from '@/lib/model/resource'
import { qualifySubject, splitSubject } from '@/lib/model/subjects'
import { allEntriesOf } from '@/lib/model/topology'
import type { Rule } from './rule'

export type Pack = keyof NonNullable<PolicyScope['packs']>

const DEFAULT_POLICY: Policy = { kind: 'Policy', name: 'default' }
const DEFAULT_DEVELOPMENT = ['dev.*']
const PRODUCTION = 'production'
/** No name holds it, so only a `*` matches it. */
const ANY_SUBJECT = '\0'

export function policyOf(catalog: Catalog): Policy {
  return catalog.all('Policy')[0] ?? DEFAULT_POLICY
}

/** `*` stands for any text. Matching piece by piece is linear, which a regular expression built from it would not be. */
export function matchesPattern(name: string, pattern: string): boolean {
  const [first = '', ...rest] = pattern.split('*')
  const last = rest.pop()
  if (last === undefined) return name === pattern
  if (!name.startsWith(first)) return false
  let position = first.length
  for (const piece of rest) {
    const found = name.indexOf(piece, position)
    if (found < 0) return false
    position = found + piece.length
  }
  return name.length - last.length >= position && name.endsWith(last)
}

/** The names by which a resource reaches a broker. Absent for kinds that govern others, which are never development. */
function namesOnTheWire(resource: Resource): (string | undefined)[] | undefined {
  switch (resource.kind) {
    case 'Team':
    case 'Policy':
    case 'Waiver':
    case 'MigrationPlan':
      return undefined
    case 'Event':
      return [resource.type]
    case 'Channel':
      return [resource.address, resource.deadLettersOf, ...allEntriesOf(resource).map(({ address }) => address)]
    case 'Service':
      return [
        ...(resource.produces ?? []).map(({ channel }) => channel),
        ...(resource.consumes ?? []).flatMap(({ channel, deadLetter }) => [channel, deadLetter?.channel]),
      ]
    default:
      return []
  }
}

/** A subject answers to its name with or without its context. A whole context is matched as any subject in it would be. */
function subjectNames({ kind, name }: Resource): string[] {
  if (kind !== 'Schema' && kind !== 'RegistryConfig') return [name]
  const { context, subject } = splitSubject(name)
  return subject ? [name, subject] : [qualifySubject({ context, subject: ANY_SUBJECT })]
}

/** A development name does not take a resource out of review while it writes or reads a production topic. */
export function isDevelopment(policy: Policy, resource: Resource): boolean {
  const patterns = policy.development ?? DEFAULT_DEVELOPMENT
  const matches = (name: string | undefined): boolean =>
    name === undefined || patterns.some((pattern) => matchesPattern(name, pattern))
  return subjectNames(resource).some(matches) && (namesOnTheWire(resource)?.every(matches) ?? false)
}

export function isObserved(policy: Policy, resource: Resource): boolean {
  const owner = ownerOf(resource)
  return owner !== undefined && (policy.observedTeams?.includes(owner) ?? false)
}

function stageOf(catalog: Catalog, resource: Resource): string {
  const broker = resource.kind === 'Channel' ? catalog.get('Broker', resource.broker) : resource
  return (broker?.kind === 'Broker' && broker.stage) || PRODUCTION
}

function covers({ names, domains, stages }: PolicyScope, catalog: Catalog, resource: Resource): boolean {
  const domain = resource.kind === 'Domain' ? resource.name : 'domain' in resource ? resource.domain : undefined
  return (
    (names?.some((pattern) => matchesPattern(resource.name, pattern)) ?? true) &&
    (domains?.some((candidate) => candidate === domain) ?? true) &&
    (stages?.includes(stageOf(catalog, resource)) ?? true)
  )
}

/** How hard a rule applies to a resource. */
export function severityFor(
  policy: Policy,
  rule: Rule & { pack: Pack },
  catalog: Catalog,
  resource: Resource,
): Severity | 'off' {
  const usual = rule.severity ?? 'error'
  if (isDevelopment(policy, resource)) return rule.appliesInDevelopment ? usual : 'off'
  // The way past an undecided comparison is a waiver that a security approver has signed, and no other.
  const isLocked = rule.fixed ? stageOf(catalog, resource) === PRODUCTION : rule.id === 'evolution/undecided'
  if (isLocked) return usual

  let severity: Severity | 'off' = usual
  let isPackOn = true
  for (const scope of policy.scopes ?? []) {
    if (!covers(scope, catalog, resource)) continue
    isPackOn = scope.packs?.[rule.pack] ?? isPackOn
    severity = scope.severities?.[rule.id] ?? severity
  }
  return isPackOn ? severity : 'off'
}
