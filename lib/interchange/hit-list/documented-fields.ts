import { withoutUndefined } from '@/lib/model/json'
import type { DocumentedField } from '@/lib/model/kinds/hit-list'
import { appendTo } from '@/lib/model/list-map'
import { identityOf, type Part } from '../asyncapi/read/part'

const TYPES = ['string', 'integer', 'number', 'boolean', 'object'] as const

/** A schema, and all that it is composed of. Of alternatives, a sample may show any. */
function partsOf(schemas: Part[]): Part[] {
  const parts = new Map(schemas.map((schema) => [identityOf(schema.spot), schema]))
  for (const part of parts.values()) {
    for (const member of ['allOf', 'oneOf', 'anyOf'].flatMap((key) => part.get(key).items()))
      parts.set(identityOf(member.spot), member)
  }
  return [...parts.values()]
}

const typesIn = (parts: Part[]): Set<unknown> => new Set(parts.flatMap((part) => part.get('type').value ?? []))

/** What stands behind any lists, since a list adds no segment to a path. */
function itemsBehind(schemas: Part[]): { parts: Part[]; isList: boolean } {
  const met = new Set<string>()
  let parts = partsOf(schemas)
  for (let isList = false; ; isList = true) {
    const items = parts.map((part) => part.get('items')).filter((part) => part.isMapping)
    const unmet = items.filter(({ spot }) => !met.has(identityOf(spot)) && met.add(identityOf(spot)))
    if (unmet.length === 0) return { parts, isList }
    parts = partsOf(unmet)
  }
}

function membersOf(parts: Part[]): Map<string, Part[]> {
  const members = new Map<string, Part[]>()
  for (const [key, schema] of parts.flatMap((part) => part.get('properties').entries())) appendTo(members, key, schema)
  return members
}

function describe(path: string, schemas: Part[], { parts, isList }: ReturnType<typeof itemsBehind>): DocumentedField {
  const outer = partsOf(schemas)
  const first = (among: Part[], ...keys: string[]): Part | undefined =>
    among.flatMap((part) => keys.map((key) => part.get(key))).find(({ value }) => value !== undefined)
  const bound = (key: string): number | undefined => {
    const value = Number(first(parts, key)?.text)
    return Number.isFinite(value) ? value : undefined
  }
  const types = typesIn(parts)
  if (first(parts, 'properties')) types.add('object')
  const [type, ...otherTypes] = TYPES.filter((known) => types.has(known))
  // Values are complete only where every alternative lists its own.
  const typed = parts.filter((part) => part.get('enum').value ?? TYPES.some((known) => typesIn([part]).has(known)))
  const listed = typed.every((part) => part.get('enum').value) ? typed.flatMap((part) => part.get('enum').value) : []
  const values = [...new Set(listed)].filter((value) => typeof value === 'string' || typeof value === 'number')
  // A description beside a reference is about this use of it.
  const beside = schemas.map(({ written }) => (written.value as { description?: unknown } | null)?.description)
  return withoutUndefined({
    path,
    type: otherTypes.length === 0 ? type : undefined,
    isList: isList || undefined,
    nullable: typesIn(outer).has('null') || first(outer, 'nullable', 'x-nullable')?.value === true || undefined,
    description: (beside.find((text) => typeof text === 'string') ?? first(outer, 'description')?.text)?.trim(),
    unit: first(parts, 'unit', 'x-unit')?.text,
    format: first(parts, 'format')?.text,
    values: values.length > 0 ? values : undefined,
    minimum: bound('minimum'),
    maximum: bound('maximum'),
  })
}

/**
 * The fields that JSON Schemas document, level by level, up to a number. An object's fields are all taken or all left,
 * so that none of them later seems undocumented.
 */
export function documentedIn(schemas: Part[], most: number): DocumentedField[] | undefined {
  const fields: DocumentedField[] = []
  const holders = [{ prefix: '', parts: itemsBehind(schemas).parts, around: [] as string[] }]
  for (const { prefix, parts, around } of holders) {
    const identities = parts.filter((part) => part.get('properties').isMapping).map(({ spot }) => identityOf(spot))
    const members = identities.every((identity) => around.includes(identity)) ? [] : [...membersOf(parts)]
    if (fields.length + members.length > most) continue
    for (const [key, member] of members) {
      const behind = itemsBehind(member)
      fields.push(describe(prefix + key, member, behind))
      holders.push({ prefix: `${prefix}${key}.`, parts: behind.parts, around: [...around, ...identities] })
    }
  }
  return fields.length > 0 ? fields : undefined
}
