// Descriptions, units and tags, from comments and from options such as Confluent's `field_meta`.
import { commentOn } from './text'
import { optionOf, type Declaration, type Field, type ProtoFile } from './types'

const DOC = /^\(confluent\.\w+_meta\)\.doc$/
const TAGS = /(^|[.(_])tags\)?$/
const UNIT = /(^|[.(_])(unit|currency)\)?$/

export function descriptionOf(file: ProtoFile, declaration: Declaration): string | undefined {
  return commentOn(file, declaration) ?? declaration.options.find(({ name }) => DOC.test(name))?.value
}

/** From a custom option named `unit`, or from such a key among `field_meta`'s params. */
export function unitOf({ options }: Field): string | undefined {
  for (const [index, { name, value }] of options.entries()) {
    if (UNIT.test(name)) return value
    if (name.endsWith('.params.key') && UNIT.test(value)) return options[index + 1]?.value
  }
  return undefined
}

/** The field's own, and those of its message type. */
export function tagsOf({ options, type }: Field): string[] {
  const all = type.kind === 'scalar' ? options : [...options, ...type.options]
  return [...new Set(all.filter(({ name }) => TAGS.test(name)).map(({ value }) => value.toLowerCase()))]
}

export function isDeprecated(field: Field): boolean {
  return optionOf(field, 'deprecated')?.value === 'true'
}
