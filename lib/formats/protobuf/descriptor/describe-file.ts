import { create, type MessageInitShape } from '@bufbuild/protobuf'
import * as wkt from '@bufbuild/protobuf/wkt'
import { FieldDescriptorProto_Label as Label, FieldDescriptorProto_Type as Type } from '@bufbuild/protobuf/wkt'
import { jsonNameOf } from '../json-names'
import { Tokens } from '../tokens'
import { fileOf, fullNameOf, type Enum, type Field, type Message, type ProtoFile, type Service } from '../types'
import { defaultValueOf } from './constants'
import type { OptionReader } from './read-options'

const LABELS = { optional: Label.OPTIONAL, required: Label.REQUIRED, repeated: Label.REPEATED }

function reference(type: Message | Enum | undefined): string | undefined {
  return type && `.${fullNameOf(type)}`
}

function typeOf({ type, form }: Field): Type {
  if (type.kind === 'scalar') return Type[type.name.toUpperCase() as keyof typeof Type]
  return type.kind === 'enum' ? Type.ENUM : form === 'group' ? Type.GROUP : Type.MESSAGE
}

function isProto3Optional({ label, scope }: Field): boolean {
  return label === 'optional' && fileOf(scope).syntax === 'proto3'
}

function visibilityOf({ file, start }: Message | Enum): wkt.SymbolVisibility | undefined {
  const keyword =
    file.syntax === 'editions' ? /^(export|local)\b/.exec(file.text.slice(start, start + 7))?.[0] : undefined
  return keyword === undefined
    ? undefined
    : wkt.SymbolVisibility[keyword === 'export' ? 'VISIBILITY_EXPORT' : 'VISIBILITY_LOCAL']
}

function editionOf({ syntax, text }: ProtoFile): wkt.Edition | undefined {
  if (syntax !== 'editions') return undefined
  const tokens = new Tokens(text)
  tokens.expect('edition')
  tokens.expect('=')
  return wkt.Edition[`EDITION_${tokens.string('an edition')}` as keyof typeof wkt.Edition]
}

function describeField(
  field: Field,
  reader: OptionReader,
  oneofIndex?: number,
): MessageInitShape<typeof wkt.FieldDescriptorProtoSchema> {
  return {
    name: field.name,
    number: field.number,
    label: LABELS[field.label ?? 'optional'],
    type: typeOf(field),
    typeName: field.type.kind === 'scalar' ? undefined : reference(field.type),
    extendee: reference(field.extended),
    defaultValue: defaultValueOf(field),
    jsonName: jsonNameOf(field),
    oneofIndex,
    proto3Optional: isProto3Optional(field) || undefined,
    options: reader.read(wkt.FieldOptionsSchema, field.options, fullNameOf(field.scope)),
  }
}

function describeEnum(declared: Enum, reader: OptionReader): MessageInitShape<typeof wkt.EnumDescriptorProtoSchema> {
  const scope = fullNameOf(declared.parent)
  return {
    name: declared.name,
    value: declared.values.map(({ name, number, options }) => ({
      name,
      number,
      options: reader.read(wkt.EnumValueOptionsSchema, options, scope),
    })),
    reservedRange: declared.reserved.map(({ from, to }) => ({ start: from, end: to })),
    reservedName: [...declared.reservedNames],
    visibility: visibilityOf(declared),
    options: reader.read(wkt.EnumOptionsSchema, declared.options, scope),
  }
}

function describeMessage(message: Message, reader: OptionReader): MessageInitShape<typeof wkt.DescriptorProtoSchema> {
  const scope = fullNameOf(message)
  const oneofDecl = message.oneofs.map(({ name, options }) => ({
    name,
    options: reader.read(wkt.OneofOptionsSchema, options, scope),
  }))
  const oneofs = new Map<string | undefined, number>(oneofDecl.map(({ name }, index) => [name, index]))
  // Each `optional` field of proto3 gets a oneof of its own, after the real ones.
  const syntheticOneof = (field: Field): number => {
    let name = field.name.startsWith('_') ? field.name : `_${field.name}`
    while (message.fieldsByName.has(name) || oneofs.has(name)) name = `X${name}`
    oneofs.set(name, oneofDecl.length)
    return oneofDecl.push({ name, options: undefined }) - 1
  }
  return {
    name: message.name,
    field: message.fields
      .filter(({ extendee }) => extendee === undefined)
      .map((field) =>
        describeField(field, reader, isProto3Optional(field) ? syntheticOneof(field) : oneofs.get(field.oneof)),
      ),
    oneofDecl,
    nestedType: message.messages.map((nested) => describeMessage(nested, reader)),
    enumType: message.enums.map((nested) => describeEnum(nested, reader)),
    extension: message.extensions.map((field) => describeField(field, reader)),
    extensionRange: message.extensionRanges.map(({ from, to }) => ({ start: from, end: to + 1 })),
    reservedRange: message.reserved.map(({ from, to }) => ({ start: from, end: to + 1 })),
    reservedName: [...message.reservedNames],
    visibility: message.isMapEntry ? undefined : visibilityOf(message),
    options: message.isMapEntry ? { mapEntry: true } : reader.read(wkt.MessageOptionsSchema, message.options, scope),
  }
}

function describeService(
  service: Service,
  scope: string,
  reader: OptionReader,
): MessageInitShape<typeof wkt.ServiceDescriptorProtoSchema> {
  return {
    name: service.name,
    method: service.methods.map(({ name, types, streams, options }) => ({
      name,
      inputType: reference(types?.[0]),
      outputType: reference(types?.[1]),
      clientStreaming: streams[0] || undefined,
      serverStreaming: streams[1] || undefined,
      options: reader.read(wkt.MethodOptionsSchema, options, scope),
    })),
    options: reader.read(wkt.ServiceOptionsSchema, service.options, scope),
  }
}

/** The descriptor of a linked file, as a compiler makes it. */
export function describeFile(file: ProtoFile, name: string, reader: OptionReader): wkt.FileDescriptorProto {
  const imports = file.imports.filter(({ modifier }) => modifier !== 'option')
  const indexesOf = (wanted: string): number[] =>
    imports.flatMap(({ modifier }, index) => (modifier === wanted ? [index] : []))
  return create(wkt.FileDescriptorProtoSchema, {
    name,
    package: file.package || undefined,
    syntax: file.syntax === 'proto2' ? undefined : file.syntax,
    edition: editionOf(file),
    dependency: imports.map(({ path }) => path),
    publicDependency: indexesOf('public'),
    weakDependency: indexesOf('weak'),
    optionDependency: file.imports.filter(({ modifier }) => modifier === 'option').map(({ path }) => path),
    messageType: file.messages.map((message) => describeMessage(message, reader)),
    enumType: file.enums.map((declared) => describeEnum(declared, reader)),
    extension: file.extensions.map((field) => describeField(field, reader)),
    service: file.services.map((service) => describeService(service, file.package, reader)),
    options: reader.read(wkt.FileOptionsSchema, file.options, file.package),
  })
}
