// The compiler's rules for a linked file.
import { defaultOf } from './defaults'
import type { FileProblems } from './file-problems'
import { jsonKeyOf, jsonNameOf } from './json-names'
import {
  covers,
  fileOf,
  MAX_ENUM_NUMBER,
  MAX_FIELD_NUMBER,
  optionOf,
  type Declaration,
  type Enum,
  type Field,
  type Message,
  type NumberRange,
  type ProtoFile,
  type Scope,
} from './types'

function labelFault({ label, oneof, form, scope, extendee }: Field): string | undefined {
  const { syntax } = fileOf(scope)
  if (form === 'group' && syntax !== 'proto2') return 'Groups exist only in proto2.'
  if (oneof) return label && 'A field of a oneof takes no label.'
  if (label === 'required' && (syntax !== 'proto2' || extendee))
    return 'Only a proto2 message can have a "required" field.'
  if (label === 'optional' && syntax === 'editions')
    return 'Editions have no "optional" label. Fields have presence already.'
  if (label || syntax !== 'proto2' || (scope.kind === 'message' && scope.isMapEntry)) return undefined
  return 'In proto2, a field starts with "optional", "required" or "repeated". For proto3, start the file with syntax = "proto3";'
}

function optionFault(field: Field): string | undefined {
  const { type, label, scope } = field
  if (optionOf(field, 'default')) {
    if (fileOf(scope).syntax === 'proto3') return 'proto3 has no default values.'
    if (label === 'repeated' || type.kind === 'message') return 'A repeated field or a message cannot have a default.'
    if (defaultOf(field) === undefined) return `The default of "${field.name}" is not a valid ${type.name}.`
  }
  const isPackable = label === 'repeated' && type.kind !== 'message' && type.name !== 'string' && type.name !== 'bytes'
  return optionOf(field, 'packed')?.value === 'true' && !isPackable ? 'Only repeated numbers can be packed.' : undefined
}

function numberFault({ number, name, extendee }: Field, message: Message): string | undefined {
  if (number < 1 || number > MAX_FIELD_NUMBER) return `A field number is from 1 to ${MAX_FIELD_NUMBER}, not ${number}.`
  if (number >= 19_000 && number <= 19_999) return 'The field numbers 19000 to 19999 belong to Protobuf itself.'
  if (covers(message.reserved, number)) return `The number ${number} is reserved in "${message.name}".`
  if (!extendee && message.reservedNames.has(name)) return `The name "${name}" is reserved in "${message.name}".`
  if (covers(message.extensionRanges, number) === (extendee !== undefined)) return undefined
  return `The number ${number} is ${extendee ? 'not ' : ''}set aside for extensions of "${message.name}".`
}

function checkRanges(owner: Message | Enum, problems: FileProblems): void {
  const [min, max] = owner.kind === 'enum' ? [-MAX_ENUM_NUMBER - 1, MAX_ENUM_NUMBER] : [1, MAX_FIELD_NUMBER]
  const byStart = (a: NumberRange, b: NumberRange): number => a.from - b.from
  const extensionRanges = owner.kind === 'message' ? owner.extensionRanges.sort(byStart) : []
  let taken = -Infinity
  for (const range of [...owner.reserved.sort(byStart), ...extensionRanges].sort(byStart)) {
    if (range.from < min || range.to > max || range.from > range.to) {
      problems.error(owner.file, range, `A range runs upwards, within ${min} to ${max}.`)
    } else if (range.from <= taken) {
      problems.error(owner.file, range, 'This range overlaps another.')
    }
    taken = Math.max(taken, range.to)
  }
  const [first] = extensionRanges
  if (first && owner.file.syntax === 'proto3') problems.error(owner.file, first, 'A proto3 message cannot be extended.')
}

/** Also indexes the fields. */
function checkMessage(message: Message, problems: FileProblems): void {
  const { fieldsByNumber, fieldsByName } = message
  const jsonNames = message.file.syntax === 'proto2' ? undefined : new Map<string, Field>()
  for (const field of message.fields) {
    const file = fileOf(field.scope)
    const { name, number, type } = field
    const key = jsonKeyOf(field)
    const sameNumber = fieldsByNumber.get(number)
    if (sameNumber)
      problems.fatal(
        file,
        field,
        `"${sameNumber.name}" has the number ${number} already.`,
        'Give each field a number of its own.',
      )
    if (fieldsByName.has(key)) problems.fatal(file, field, `"${message.name}" has two fields named "${name}".`)
    fieldsByNumber.set(number, field)
    fieldsByName.set(key, field)

    const fault =
      labelFault(field) ?? numberFault(field, message) ?? (field.options.length > 0 ? optionFault(field) : undefined)
    if (fault) problems.error(file, field, fault)
    if (type.kind === 'enum' && type.closed && file.syntax === 'proto3') {
      problems.error(file, field, `A proto3 message cannot use the closed enum "${type.name}".`)
    }
    if (!jsonNames || field.extendee) continue
    const jsonName = jsonNameOf(field)
    const sameJson = jsonNames.get(jsonName)
    if (sameJson && sameJson.name !== name)
      problems.error(file, field, `"${sameJson.name}" and "${name}" are both "${jsonName}" in JSON.`)
    jsonNames.set(jsonName, field)
  }
  const [key] = message.fields
  if (message.isMapEntry && key && (key.type.kind !== 'scalar' || !(key.type.range || key.type.name === 'string'))) {
    problems.fatal(message.file, key, 'The keys of a map are integers, booleans or strings.')
  }
}

function checkEnum(declared: Enum, problems: FileProblems): void {
  const { file, values, name } = declared
  const [first] = values
  if (!first) return problems.fatal(file, declared, `The enum "${name}" needs at least one value.`)
  if (!declared.closed && first.number !== 0)
    problems.error(file, first, `The first value of "${name}" must be 0, as it is the default.`)
  const allowsAlias = optionOf(declared, 'allow_alias')?.value === 'true'
  const numbers = new Set<number>()
  for (const value of values) {
    const { number } = value
    if (number !== (number | 0)) problems.fatal(file, value, 'The number of an enum value must fit 32 bits.')
    if (numbers.has(number) && !allowsAlias) {
      problems.error(
        file,
        value,
        `Two values of "${name}" have the number ${number}.`,
        'Renumber it, or set option allow_alias = true.',
      )
    }
    if (covers(declared.reserved, number)) problems.error(file, value, `The number ${number} is reserved in "${name}".`)
    if (declared.reservedNames.has(value.name))
      problems.error(file, value, `The name "${value.name}" is reserved in "${name}".`)
    numbers.add(number)
  }
}

/** Types, oneofs, fields and the values of enums all take their names from the scope around them. */
function checkNames(scope: Scope, problems: FileProblems): void {
  const types = new Set([...scope.messages, ...scope.enums].map(({ name }) => name))
  const others: Declaration[] = [
    ...scope.enums.flatMap(({ values }) => values),
    ...(scope.kind === 'file' ? scope.services : scope.oneofs),
  ]
  const seen = new Set<string>()
  for (const declaration of [...others, ...scope.messages, ...scope.enums]) {
    const { name } = declaration
    const isType = 'kind' in declaration
    if (
      (!isType && (types.has(name) || seen.has(name))) ||
      (scope.kind === 'message' && scope.fieldsByName.has(name))
    ) {
      const fix =
        'number' in declaration ? 'Enum values share the scope around their enum, so give it a prefix.' : undefined
      problems.error(fileOf(scope), declaration, `The name "${name}" is taken already.`, fix)
    }
    seen.add(name)
  }
}

export function checkFile(file: ProtoFile, problems: FileProblems): void {
  checkNames(file, problems)
  for (const definition of file.definitions) {
    checkRanges(definition, problems)
    if (definition.kind === 'enum') {
      checkEnum(definition, problems)
    } else {
      checkMessage(definition, problems)
      checkNames(definition, problems)
    }
  }
}
