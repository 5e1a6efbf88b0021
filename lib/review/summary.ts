import { describeFieldChange } from '@/lib/formats/describe-field-change'
import { isSame } from '@/lib/model/digest'
import type { Change } from '@/lib/model/edit'
import { isJsonObject } from '@/lib/model/json'
import { type Kind, splitKey } from '@/lib/model/keys'
import { allOf, counted } from '@/lib/model/prose'
import { describeScope } from '@/lib/model/subjects'
import type { SchemaStep } from '@/lib/rules/scope/schema-steps'
import { verdictOn } from '@/lib/sources/rows'

/** One setting of a resource that changes, such as `replication.minInSync` or `consumes[orders.v1].fields`. */
export interface SettingChange {
  path: string
  before?: unknown
  after?: unknown
}

const IDENTITY_KEYS = ['channel', 'event', 'service', 'name', 'id']
const MOST_NAMED = 3
const LONGEST_NAMED_VALUE = 30

/** A list's entries by what they are about, so that inserting one does not shift the rest. */
function entriesOf(value: unknown): Map<string, unknown> | undefined {
  if (isJsonObject(value)) return new Map(Object.entries(value).map(([key, member]) => [`.${key}`, member]))
  if (!Array.isArray(value) || !value.some(isJsonObject)) return undefined
  const entries = new Map<string, unknown>()
  for (const [index, item] of value.entries()) {
    const identity = isJsonObject(item)
      ? IDENTITY_KEYS.map((key) => item[key]).find((id) => typeof id === 'string')
      : item
    entries.set(`[${identity === undefined || entries.has(`[${identity}]`) ? index : identity}]`, item)
  }
  return entries
}

function* differences(before: unknown, after: unknown, path: string): Generator<SettingChange> {
  if (isSame(before, after)) return
  const [old, next] = [entriesOf(before), entriesOf(after)]
  if ((!old && before !== undefined) || (!next && after !== undefined))
    return yield { path: path.slice(1), before, after }
  for (const step of new Set([...(next?.keys() ?? []), ...(old?.keys() ?? [])])) {
    yield* differences(old?.get(step), next?.get(step), path + step)
  }
}

/** A hit list's samples and documented fields are left to the text diff. */
function inBrief(resource: Change['after']): object | undefined {
  if (resource?.kind !== 'Source' || !resource.hitList) return resource ?? undefined
  const { rows, ...hitList } = resource.hitList
  return { ...resource, hitList, rows: Object.fromEntries(rows.map((row) => [row.id, verdictOn(row)])) }
}

/** A schema's text is left to its field changes, and a whole manifest is too long to show as one value. */
export function settingChangesOf({ before, after }: Change): SettingChange[] {
  const hidden = { kind: undefined, name: undefined, text: undefined }
  return [...differences({ ...inBrief(before), ...hidden }, { ...inBrief(after), ...hidden }, '')].map((change) =>
    change.path === 'xregistry.document' ? { path: change.path, after: 'See the text diff.' } : change,
  )
}

function fewOf(items: string[], noun: string): string[] {
  const rest = items.length - MOST_NAMED
  return rest > 1 ? [...items.slice(0, MOST_NAMED), counted(rest, `more ${noun}`)] : items
}

/** Such as `retention from 7d to 30d`. Absent for a value that is too long to read in passing. */
function transitionOf({ path, before, after }: SettingChange): string | undefined {
  const isBrief = (value: unknown): boolean =>
    value !== undefined && typeof value !== 'object' && String(value).length <= LONGEST_NAMED_VALUE
  if (path === 'description' || !isBrief(before) || !isBrief(after)) return undefined
  return `${path.replace(/^(produces|consumes)\[(.*?)\]\.(?:config\.)?(.*)/, '$3 for $2')} from ${before} to ${after}`
}

export function nounOf(kind: Kind): string {
  return kind.replace(/\B[A-Z]/, ' $&').toLowerCase()
}

/** What happens to one resource, in words that need no knowledge of its format. */
export function summarise(change: Change, step: SchemaStep | undefined): string {
  const { kind, name } = splitKey(change.key)
  const it = `the ${nounOf(kind)} ${kind === 'RegistryConfig' ? `for ${describeScope(name)}` : name}`
  const { before, after } = change
  if (!after) return `Removes ${it}.`
  if (after.kind === 'Waiver')
    return `Waives ${after.rule} on ${splitKey(after.resource).name} until ${after.expires}: ${after.reason}`
  if (after.kind === 'MigrationPlan' && !before) {
    const what = after.fields
      ? `${allOf(after.fields.map((field) => `"${field}"`))} of ${splitKey(after.from).name}`
      : splitKey(after.from).name
    const day = after.legal?.deadline ?? after.sunset
    return `Plans ${after.to ? `the move from ${what} to ${splitKey(after.to).name}` : `a change to ${what}`}${day ? `, by ${day}` : ''}.`
  }
  if (!before) return `Adds ${it}.`

  const changed = settingChangesOf(change)
  const transitions = changed.flatMap((setting) => transitionOf(setting) ?? [])
  if (!step?.comparison && transitions.length === changed.length && changed.length > 0 && changed.length <= MOST_NAMED)
    return `Changes ${it}: ${allOf(transitions)}.`

  const settings = allOf(fewOf([...new Set(changed.map(({ path }) => path.split(/[.[]/)[0] ?? path))], 'setting'))
  if (!step?.comparison) return settings ? `Changes ${settings} of ${it}.` : `Reorders ${it}.`
  const { fieldChanges } = step
  const told = fieldChanges.slice(0, MOST_NAMED).map(describeFieldChange)
  const rest =
    fieldChanges.length > MOST_NAMED ? [`There are ${counted(fieldChanges.length, 'field change')} in all.`] : []
  return [`Gives ${name} a new version${settings && `, and changes its ${settings}`}.`, ...told, ...rest].join(' ')
}
