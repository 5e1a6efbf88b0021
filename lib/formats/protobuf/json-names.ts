import { fullNameOf, optionOf, type Field } from './types'

/** The name that the compiler gives to a field in JSON, and with a capital to a map's message. */
export function camelCase(name: string): string {
  // This runs for every field, and a replacement with a callback is slower.
  let camel = ''
  let from = 0
  for (let at = name.indexOf('_'); at >= 0; at = name.indexOf('_', from)) {
    const next = name[at + 1] === '_' ? '' : name.charAt(at + 1)
    camel += name.slice(from, at) + next.toUpperCase()
    from = at + 1 + next.length
  }
  return camel + name.slice(from)
}

export function jsonNameOf(field: Field): string {
  return optionOf(field, 'json_name')?.value ?? camelCase(field.name)
}

/** What our payloads call a field: its name as written, which every JSON parser takes, or `[full.name]` for an extension. */
export function jsonKeyOf({ name, extendee, scope }: Field): string {
  if (extendee === undefined) return name
  const outer = fullNameOf(scope)
  return outer ? `[${outer}.${name}]` : `[${name}]`
}
