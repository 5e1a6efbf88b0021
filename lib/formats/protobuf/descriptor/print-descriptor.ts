import { isFieldSet, type DescMessage, type Message } from '@bufbuild/protobuf'
import * as wkt from '@bufbuild/protobuf/wkt'
import { FieldDescriptorProto_Label as Label, FieldDescriptorProto_Type as Type } from '@bufbuild/protobuf/wkt'
import { LIMITS } from '@/lib/model/limits'
import { appendTo } from '@/lib/model/list-map'
import { camelCase } from '../json-names'
import { parseProtobuf } from '../parse'
import { SCALARS } from '../scalars'
import { MAX_ENUM_NUMBER, MAX_FIELD_NUMBER } from '../types'
import { printDefault, quoted, UnprintableDescriptor } from './constants'
import { registryOf } from './file-registry'
import { NestedMessages } from './nested-messages'
import { OptionPrinter } from './print-options'

type Field = wkt.FieldDescriptorProto

const FIELD = wkt.FieldDescriptorProtoSchema.field
const NAME = /^[A-Za-z_]\w*$/
const TYPE_NAME = /^\.?[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/
const STATEMENT = /^(option|reserved|extensions)$/
const VISIBILITY = ['', 'local ', 'export ']

function named(name: string, pattern = NAME): string {
  if (pattern.test(name)) return name
  throw new UnprintableDescriptor(`${JSON.stringify(name.slice(0, 80))} is not a name that Protobuf allows.`)
}

/** A name that starts a statement must not be one of the words that start others. */
function leading(name: string, pattern: RegExp): string {
  if (!STATEMENT.test(name)) return named(name, pattern)
  throw new UnprintableDescriptor(`"${name}" would be read as a keyword here.`)
}

function block(head: string, body: string[]): string[] {
  return body.length === 0 ? [`${head} {}`] : [`${head} {`, ...body.map((line) => `  ${line}`), '}']
}

function ranges(keyword: string, list: { start: number; end: number }[], pastEnd: number, max: number): string[] {
  return list
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end }) => {
      const last = end - pastEnd
      return `${keyword} ${start}${last === start ? '' : ` to ${last >= max ? 'max' : last}`};`
    })
}

function typeOf({ name, type, typeName }: Field): string {
  if (typeName) return leading(typeName, TYPE_NAME)
  const scalar = Type[type]?.toLowerCase() ?? ''
  if (SCALARS.has(scalar)) return scalar
  throw new UnprintableDescriptor(`The field "${name}" has no type.`)
}

class Printer {
  constructor(
    private readonly file: wkt.FileDescriptorProto,
    private readonly options: OptionPrinter,
  ) {}

  print(): string {
    const { file } = this
    const scope = file.package && `.${file.package}`
    const nested = new NestedMessages(scope, file.messageType, file.extension)
    const modifiers = new Map([
      ...file.weakDependency.map((at) => [at, 'weak '] as const),
      ...file.publicDependency.map((at) => [at, 'public '] as const),
    ])
    const paragraphs = [
      [this.syntax()],
      file.package ? [`package ${named(file.package, TYPE_NAME)};`] : [],
      [
        ...file.dependency.map((path, index) => `import ${modifiers.get(index) ?? ''}${quoted(path)};`),
        ...file.optionDependency.map((path) => `import option ${quoted(path)};`),
      ],
      this.statements(wkt.FileOptionsSchema, file.options),
      this.extensions(file.extension, nested, 0),
      ...nested.takeBefore().map((message) => this.message(message, scope, 0)),
      ...file.enumType.map((declared) => this.enumeration(declared)),
      ...file.service.map((service) => this.service(service)),
    ]
    return `${paragraphs.flatMap((lines) => lines.join('\n') || []).join('\n\n')}\n`
  }

  private syntax(): string {
    const { syntax, edition } = this.file
    if (['', 'proto2', 'proto3'].includes(syntax)) return `syntax = "${syntax || 'proto2'}";`
    const year = syntax === 'editions' && /^EDITION_(\d{4})$/.exec(wkt.Edition[edition] ?? '')?.[1]
    if (year) return `edition = "${year}";`
    throw new UnprintableDescriptor('The descriptor has an unknown syntax or edition.')
  }

  private statements(schema: DescMessage, options: Message | undefined): string[] {
    return this.options.print(schema, options).map((option) => `option ${option};`)
  }

  private inline(schema: DescMessage, options: Message | undefined, attributes: string[] = []): string {
    const all = [...attributes, ...this.options.print(schema, options)]
    return all.length === 0 ? '' : ` [${all.join(', ')}]`
  }

  private reservedNames(names: string[]): string[] {
    return names.map((name) => `reserved ${this.file.syntax === 'editions' ? named(name) : quoted(name)};`)
  }

  private message(message: wkt.DescriptorProto, scope: string, depth: number): string[] {
    return block(
      `${VISIBILITY[message.visibility] ?? ''}message ${named(message.name)}`,
      this.body(message, scope, depth),
    )
  }

  private body(message: wkt.DescriptorProto, outer: string, depth: number): string[] {
    if (depth >= LIMITS.nesting) throw new UnprintableDescriptor(`Nesting is limited to ${LIMITS.nesting} levels.`)
    const nested = new NestedMessages(`${outer}.${message.name}`, message.nestedType, [
      ...message.field,
      ...message.extension,
    ])
    // A oneof stands where its first field does.
    const members = new Map<Field | wkt.OneofDescriptorProto, Field[]>()
    for (const field of message.field) {
      const oneof =
        isFieldSet(field, FIELD.oneofIndex) && !field.proto3Optional ? message.oneofDecl[field.oneofIndex] : field
      if (!oneof) throw new UnprintableDescriptor(`The field "${named(field.name)}" is in a oneof that does not exist.`)
      appendTo(members, oneof, field)
    }
    return [
      ...this.statements(wkt.MessageOptionsSchema, message.options),
      ...[...members].flatMap(([member, fields]) => {
        const before = this.messages(nested, depth + 1, fields)
        const isOneof = member !== fields[0]
        const lines = fields.flatMap((field) => this.field(field, nested, depth + 1, isOneof))
        if (!isOneof) return [...before, ...lines]
        return [
          ...before,
          ...block(`oneof ${named(member.name)}`, [
            ...this.statements(wkt.OneofOptionsSchema, member.options),
            ...lines,
          ]),
        ]
      }),
      ...ranges('extensions', message.extensionRange, 1, MAX_FIELD_NUMBER),
      ...ranges('reserved', message.reservedRange, 1, MAX_FIELD_NUMBER),
      ...this.reservedNames(message.reservedName),
      ...this.extensions(message.extension, nested, depth + 1),
      ...this.messages(nested, depth + 1),
      ...message.enumType.flatMap((declared) => this.enumeration(declared)),
    ]
  }

  private messages(nested: NestedMessages, depth: number, before?: Field[]): string[] {
    return nested.takeBefore(before).flatMap((message) => this.message(message, nested.scope, depth))
  }

  private extensions(fields: Field[], nested: NestedMessages, depth: number): string[] {
    return fields.flatMap((field) => [
      ...this.messages(nested, depth, [field]),
      ...block(`extend ${named(field.extendee, TYPE_NAME)}`, this.field(field, nested, depth, false)),
    ])
  }

  private label({ label, proto3Optional }: Field): string {
    if (label === Label.REPEATED) return 'repeated '
    if (label === Label.REQUIRED) return 'required '
    return proto3Optional || this.file.syntax === '' || this.file.syntax === 'proto2' ? 'optional ' : ''
  }

  private field(field: Field, nested: NestedMessages, depth: number, isInOneof: boolean): string[] {
    const name = named(field.name)
    const options = this.inline(wkt.FieldOptionsSchema, field.options, [
      ...(isFieldSet(field, FIELD.defaultValue) ? [`default = ${printDefault(field)}`] : []),
      ...(field.jsonName && field.jsonName !== camelCase(name) && !field.extendee
        ? [`json_name = ${quoted(field.jsonName)}`]
        : []),
    ])
    const label = isInOneof ? '' : this.label(field)
    const implied = nested.impliedBy(field)
    if (!implied) return [`${label}${typeOf(field)} ${name} = ${field.number}${options};`]
    if (field.type === Type.GROUP)
      return block(
        `${label}group ${named(implied.name)} = ${field.number}${options}`,
        this.body(implied, nested.scope, depth),
      )
    if (implied.field.length !== 2) throw new UnprintableDescriptor(`The map "${name}" needs a key and a value.`)
    return [`map<${implied.field.map(typeOf).join(', ')}> ${name} = ${field.number}${options};`]
  }

  private enumeration(declared: wkt.EnumDescriptorProto): string[] {
    return block(`${VISIBILITY[declared.visibility] ?? ''}enum ${named(declared.name)}`, [
      ...this.statements(wkt.EnumOptionsSchema, declared.options),
      ...declared.value.map(
        ({ name, number, options }) =>
          `${leading(name, NAME)} = ${number}${this.inline(wkt.EnumValueOptionsSchema, options)};`,
      ),
      ...ranges('reserved', declared.reservedRange, 0, MAX_ENUM_NUMBER),
      ...this.reservedNames(declared.reservedName),
    ])
  }

  private service({ name, method: methods, options }: wkt.ServiceDescriptorProto): string[] {
    const side = (streams: boolean, type: string): string => `(${streams ? 'stream ' : ''}${named(type, TYPE_NAME)})`
    return block(`service ${named(name)}`, [
      ...this.statements(wkt.ServiceOptionsSchema, options),
      ...methods.flatMap((method) => {
        const head = `rpc ${named(method.name)}${side(method.clientStreaming, method.inputType)} returns ${side(method.serverStreaming, method.outputType)}`
        const body = this.statements(wkt.MethodOptionsSchema, method.options)
        return body.length === 0 ? [`${head};`] : block(head, body)
      }),
    ])
  }
}

/**
 * The one text for a descriptor, whichever compiler made it. `references` are the texts that it imports, which declare
 * its custom options. Throws `UnprintableDescriptor`.
 */
export function printDescriptor(file: wkt.FileDescriptorProto, references: Record<string, string> = {}): string {
  const standard = new OptionPrinter(file.package)
  const text = new Printer(file, standard).print()
  if (!standard.hasCustomOptions) return text
  const { schema, problems } = parseProtobuf({ format: 'protobuf', text, references })
  if (!schema) throw new UnprintableDescriptor(problems[0]?.message)
  try {
    return new Printer(file, new OptionPrinter(file.package, registryOf(schema.file))).print()
  } catch (error) {
    throw new UnprintableDescriptor(`The custom options cannot be read: ${(error as Error).message}`)
  }
}
