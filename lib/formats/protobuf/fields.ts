import { flattenFields, type Listing } from '../flatten-fields'
import type { Field as ListedField } from '../format'
import { descriptionOf, isDeprecated, tagsOf, unitOf } from './annotations'
import { defaultJson } from './defaults'
import { wellKnownName, wrappedField } from './json-values'
import { fieldPlace, fileOf, heldType, optionOf, typeLabel, type Field, type Message, type ProtoSchema } from './types'

function listingOf(field: Field): Listing<Message> {
  const { name, number, required, label } = field
  const file = fileOf(field.scope)
  const type = heldType(field)
  return {
    facts: {
      name,
      number,
      type: typeLabel(field),
      required,
      nullable: (label === 'optional' && file.syntax === 'proto3') || wrappedField(field.type) !== undefined,
      default: optionOf(field, 'default') && defaultJson(field),
      description: descriptionOf(file, field),
      unit: unitOf(field),
      symbols: type.kind === 'enum' ? type.values.map((value) => value.name) : undefined,
      deprecated: isDeprecated(field) || undefined,
      tags: tagsOf(field),
      ...fieldPlace(field),
    },
    holds: type.kind === 'message' && !wellKnownName(type) ? [type] : [],
  }
}

/** The paths of every message but the event start with its name. */
export function pathPrefix({ payloads }: ProtoSchema, message: Message): string {
  return message === payloads[0] ? '' : `${message.localName}.`
}

export function listFields(schema: ProtoSchema): ListedField[] {
  const roots = schema.payloads.map((message): [Message, string] => [message, pathPrefix(schema, message)])
  return flattenFields(roots, (message) => message.fields.map(listingOf))
}
