import { LIMITS } from '@/lib/model/limits'
import { readEnum, readRanges, readReserved, readService, withinLimit } from './declarations'
import { camelCase } from './json-names'
import { NO_OPTIONS, readInlineOptions, readOption } from './options'
import { INT32, SCALARS } from './scalars'
import { ProtoSyntaxError, Tokens } from './tokens'
import {
  fieldPlace,
  MAX_FIELD_NUMBER,
  type Field,
  type Message,
  type Option,
  type ProtoFile,
  type Scope,
} from './types'

const EDITIONS = ['2023', '2024']

class FileReader {
  readonly file: ProtoFile
  private readonly tokens: Tokens
  private depth = 0

  constructor(text: string, reference: string | undefined) {
    this.tokens = new Tokens(text)
    this.file = {
      kind: 'file',
      text,
      reference,
      isWellKnown: false,
      syntax: this.syntax(),
      package: '',
      imports: [],
      options: [],
      messages: [],
      enums: [],
      extensions: [],
      services: [],
      definitions: [],
    }
    while (this.tokens.token !== '') this.topLevelStatement()
  }

  private syntax(): ProtoFile['syntax'] {
    const { tokens } = this
    if (tokens.token === '') throw new ProtoSyntaxError('The text declares nothing.', 0, 0)
    if (tokens.token !== 'syntax' && tokens.token !== 'edition') return 'proto2'
    const keyword = tokens.next()
    tokens.expect('=')
    const known = keyword === 'syntax' ? ['proto2', 'proto3'] : EDITIONS
    const name = tokens.token.slice(1, -1)
    if (!tokens.isString || !known.includes(name)) throw tokens.unexpected(`"${known.join('" or "')}"`)
    tokens.next()
    tokens.expect(';')
    return name === 'proto2' || name === 'proto3' ? name : 'editions'
  }

  private topLevelStatement(): void {
    const { tokens, file } = this
    const { start } = tokens
    if (this.sharedStatement(file, file.options)) return
    if (tokens.token === 'service') {
      file.services.push(readService(tokens))
    } else if (tokens.token === 'package') {
      if (file.package) throw tokens.error('A file has only one package.')
      tokens.next()
      file.package = withinLimit(tokens, tokens.dottedName('the name of a package'))
      tokens.expect(';')
    } else if (tokens.take('import')) {
      const modifier = ['public', 'weak', 'option'].includes(tokens.token) ? tokens.next() : undefined
      const path = tokens.string('the path of a file, in quotes')
      tokens.expect(';')
      file.imports.push({ path, modifier, start, end: tokens.previousEnd })
    } else if (tokens.token === 'syntax' || tokens.token === 'edition') {
      throw tokens.error(`"${tokens.token}" must be the first statement.`)
    } else {
      throw tokens.unexpected('"message", "enum", "import", "package", "option", "service" or "extend"')
    }
  }

  /** What may stand both in a file and in a message. */
  private sharedStatement(scope: Scope, options: Option[]): boolean {
    const { tokens } = this
    const { start, previousEnd: gapStart } = tokens
    if (this.file.syntax === 'editions' && (tokens.token === 'export' || tokens.token === 'local')) tokens.next()
    switch (tokens.token) {
      case ';':
        tokens.next()
        return true
      case 'option':
        tokens.next()
        readOption(tokens, options)
        tokens.expect(';')
        return true
      case 'message':
        tokens.next()
        this.messageBody(this.newMessage(scope, tokens.name('the name of the message'), start, gapStart))
        return true
      case 'enum': {
        const declared = Object.assign(readEnum(tokens, this.file, scope), { start, gapStart })
        scope.enums.push(declared)
        this.file.definitions.push(declared)
        return true
      }
      case 'extend': {
        tokens.next()
        const extendee = tokens.dottedName('the name of a message')
        tokens.expect('{')
        while (!tokens.take('}')) if (!tokens.take(';')) scope.extensions.push({ ...this.field(scope), extendee })
        return true
      }
      default:
        return false
    }
  }

  private newMessage(parent: Scope, name: string, start: number, gapStart: number): Message {
    const isNested = parent.kind === 'message'
    const message: Message = {
      kind: 'message',
      name,
      localName: withinLimit(this.tokens, isNested ? `${parent.localName}.${name}` : name),
      pointer: `${isNested ? parent.pointer : ''}/messages/${name}`,
      file: this.file,
      parent,
      start,
      end: this.tokens.previousEnd,
      gapStart,
      bodyStart: this.tokens.start + 1,
      options: NO_OPTIONS,
      reserved: [],
      reservedNames: new Set(),
      fields: [],
      fieldsByNumber: new Map(),
      fieldsByName: new Map(),
      oneofs: [],
      messages: [],
      enums: [],
      extensions: [],
      extensionRanges: [],
      isMapEntry: false,
    }
    parent.messages.push(message)
    this.file.definitions.push(message)
    return message
  }

  private messageBody(message: Message): void {
    const { tokens } = this
    const options: Option[] = (message.options = [])
    if (++this.depth > LIMITS.nesting) throw tokens.error(`Nesting is limited to ${LIMITS.nesting} levels.`)
    tokens.expect('{')
    while (!tokens.take('}')) {
      if (tokens.token === '')
        throw new ProtoSyntaxError(`"${message.name}" has no closing "}".`, message.start, message.end)
      if (tokens.token === 'oneof') this.oneof(message)
      else if (tokens.token === 'reserved') readReserved(tokens, message)
      else if (tokens.take('extensions')) {
        readRanges(tokens, MAX_FIELD_NUMBER, message.extensionRanges)
        readInlineOptions(tokens)
        tokens.expect(';')
      } else if (!this.sharedStatement(message, options)) message.fields.push(this.field(message))
    }
    this.depth--
  }

  private oneof(message: Message): void {
    const { tokens } = this
    const { start, previousEnd: gapStart } = tokens
    tokens.next()
    const name = tokens.name('the name of the oneof')
    const options: Option[] = []
    const count = message.fields.length
    message.oneofs.push({ name, start, end: tokens.previousEnd, gapStart, options })
    tokens.expect('{')
    while (tokens.token !== '}') {
      if (tokens.token === 'option' || tokens.token === ';') this.sharedStatement(message, options)
      else message.fields.push(this.field(message, name))
    }
    if (message.fields.length === count) throw tokens.error(`The oneof "${name}" needs at least one field.`)
    tokens.next()
  }

  private field(scope: Scope, oneof?: string): Field {
    const { tokens } = this
    const { start, previousEnd: gapStart, token } = tokens
    const label = token === 'optional' || token === 'required' || token === 'repeated' ? token : undefined
    if (label) tokens.next()
    const typeName = SCALARS.has(tokens.token) ? tokens.next() : tokens.dottedName('the type of a field')
    const entryTypes = typeName === 'map' && tokens.take('<') ? this.mapTypes() : undefined
    const name = tokens.name('the name of the field')
    tokens.expect('=')
    const number = tokens.integer('a field number')
    const options = readInlineOptions(tokens)
    const isGroup = typeName === 'group' && tokens.token === '{'
    if (!isGroup) tokens.expect(';')

    const end = tokens.previousEnd
    // prettier-ignore
    const field: Field = {
      name, number, label, typeName, oneof, options, scope, start, end, gapStart,
      form: 'plain', extendee: undefined, type: INT32, required: false, delimited: false, omitsZero: false,
    }
    if (isGroup) {
      this.messageBody(this.newMessage(scope, name, start, gapStart))
      return { ...field, form: 'group', name: name.toLowerCase(), typeName: name }
    }
    if (!entryTypes) return field
    if (label || oneof) throw new ProtoSyntaxError('A map takes no label, and cannot be in a oneof.', start, end)
    return { ...field, form: 'map', label: 'repeated', typeName: this.mapEntry(field, entryTypes).name }
  }

  private mapTypes(): string[] {
    const { tokens } = this
    const key = tokens.dottedName('the type of the keys')
    tokens.expect(',')
    const value = tokens.dottedName('the type of the values')
    tokens.expect('>')
    return [key, value]
  }

  /** On the wire, a map is a repeated message with a key and a value. */
  private mapEntry(map: Field, typeNames: string[]): Message {
    const entry = this.newMessage(map.scope, `${camelCase(`_${map.name}`)}Entry`, map.start, map.gapStart)
    entry.isMapEntry = true
    entry.pointer = fieldPlace(map).pointer
    entry.fields = typeNames.map((typeName, index) => {
      return {
        ...map,
        name: index === 0 ? 'key' : 'value',
        number: index + 1,
        typeName,
        scope: entry,
        options: NO_OPTIONS,
      }
    })
    return entry
  }
}

/** A file as written, with no name resolved yet, or the first error in its syntax. */
export function readFile(text: string, reference?: string): ProtoFile | ProtoSyntaxError {
  if (text.length > LIMITS.schemaLength) {
    return new ProtoSyntaxError(`The text is longer than the limit of ${LIMITS.schemaLength} characters.`, 0, 0)
  }
  try {
    return new FileReader(text, reference).file
  } catch (error) {
    if (error instanceof ProtoSyntaxError) return error
    throw error
  }
}
