import { KIND_LOOKS } from '@/components/catalog/kinds'
import { titleOf } from '@/components/catalog/resource-name'
import type { FieldChange } from '@/lib/formats/field-changes'
import { keyOf, type Named } from '@/lib/model/keys'
import { allOf, counted } from '@/lib/model/prose'
import type { Checks } from './use-checks'

const MOST_NAMED = 3
const VERBS: Record<FieldChange['kind'], [string, string]> = {
  added: ['Add', 'to'],
  removed: ['Remove', 'from'],
  renamed: ['Rename', 'in'],
  changed: ['Change', 'in'],
}

function listed(paths: string[], noun: string): string {
  const outermost = paths.filter((path) => !paths.slice(0, MOST_NAMED).some((other) => path.startsWith(`${other}.`)))
  return outermost.length > MOST_NAMED ? counted(paths.length, noun) : allOf(outermost)
}

export function suggestTitle(resource: Named, isNew: boolean, { local, assessment }: Checks): string {
  const name = titleOf(resource)
  if (isNew) return `Add the ${KIND_LOOKS[resource.kind].label.toLowerCase()} ${name}`
  const fields = local?.schema?.fields ?? []
  const [first] = fields
  if (first) {
    const [verb, preposition] = VERBS[fields.every((change) => change.kind === first.kind) ? first.kind : 'changed']
    const paths = fields.map(({ before, path }) => before?.path ?? path)
    return `${verb} ${listed(paths, 'field')} ${preposition} ${name}`
  }
  const settings = assessment?.changes.find(({ key }) => key === keyOf(resource))?.settings ?? []
  const keys = [...new Set(settings.map(({ path }) => path.replace(/[.[].*/s, '')))]
  return keys.length > 0 ? `Change ${listed(keys, 'setting')} of ${name}` : `Change ${name}`
}
