// Descriptions, units and tags, from comments and from options such as Confluent's `field_meta`.
import type { Measure } from '../units'
import { commentOn } from './text'
import { heldType, optionOf, type Declaration, type Field, type Option, type ProtoFile } from './types'

const DOC = /^\(confluent\.\w+_meta\)\.doc$/
const TAGS = /(^|[.(_])tags\)?$/
const UNIT = /(^|[.(_])unit\)?$/
const CURRENCY = /(^|[.(_])currency\)?$/

export function descriptionOf(file: ProtoFile, declaration: Declaration): string | undefined {
  return commentOn(file, declaration) ?? declaration.options.find(({ name }) => DOC.test(name))?.value
}

/** From a custom option of such a name, or from such a key among `field_meta`'s params. */
function attributeOf({ options }: Field, key: RegExp): string | undefined {
  for (const [index, { name, value }] of options.entries()) {
    if (key.test(name)) return value
    if (name.endsWith('.params.key') && key.test(value)) return options[index + 1]?.value
  }
  return undefined
}

export function unitOf(field: Field): string | undefined {
  return attributeOf(field, UNIT) ?? attributeOf(field, CURRENCY)
}

export function measureOf(field: Field): Measure {
  return { name: field.name, unit: attributeOf(field, UNIT), currency: attributeOf(field, CURRENCY) }
}

export function tagsIn(options: readonly Option[]): string[] {
  return [...new Set(options.filter(({ name }) => TAGS.test(name)).map(({ value }) => value.toLowerCase()))]
}

/** The field's own, and those of the type that it holds. */
export function tagsOf(field: Field): string[] {
  const type = heldType(field)
  return tagsIn(type.kind === 'scalar' ? field.options : [...field.options, ...type.options])
}

export function isDeprecated(field: Field): boolean {
  return optionOf(field, 'deprecated')?.value === 'true'
}
