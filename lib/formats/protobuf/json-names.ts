import { fullNameOf, optionOf, type Field } from './types'

/** The name that the compiler gives to a field in JSON, and with a capital to a map's message. */
export function camelCase(name: string): string {
  return name.includes('_') ? name.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase()) : name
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
