// The statements that hold no message.
import { LIMITS } from '@/lib/model/limits'
import { readInlineOptions, readOption } from './options'
import type { Tokens } from './tokens'
import {
  MAX_ENUM_NUMBER,
  MAX_FIELD_NUMBER,
  type Enum,
  type Message,
  type Method,
  type NumberRange,
  type Option,
  type ProtoFile,
  type Scope,
  type Service,
} from './types'

export function withinLimit(tokens: Tokens, fullName: string): string {
  if (fullName.length <= LIMITS.typeNameLength) return fullName
  throw tokens.error(`A full name is limited to ${LIMITS.typeNameLength} characters.`)
}

export function readRanges(tokens: Tokens, max: number, into: NumberRange[]): void {
  do {
    const { start } = tokens
    if (tokens.isString) throw tokens.error('Numbers and names are reserved in separate statements.')
    const from = tokens.integer('a number')
    const to = !tokens.take('to') ? from : tokens.take('max') ? max : tokens.integer('a number or "max"')
    into.push({ from, to, start, end: tokens.previousEnd })
  } while (tokens.take(','))
}

export function readReserved(tokens: Tokens, owner: Message | Enum): void {
  tokens.next()
  if (/^[\d-]/.test(tokens.token)) {
    readRanges(tokens, owner.kind === 'enum' ? MAX_ENUM_NUMBER : MAX_FIELD_NUMBER, owner.reserved)
  } else {
    const isBare = owner.file.syntax === 'editions'
    do owner.reservedNames.add(isBare ? tokens.name('a name with no quotes') : tokens.string('a name in quotes'))
    while (tokens.take(','))
  }
  tokens.expect(';')
}

/** Reads `{ … }`, handing each statement that is neither empty nor an option to `statement`. */
function readBlock(tokens: Tokens, options: Option[], statement: () => void): void {
  tokens.expect('{')
  while (!tokens.take('}')) {
    if (tokens.take('option')) {
      readOption(tokens, options)
      tokens.expect(';')
    } else if (!tokens.take(';')) {
      statement()
    }
  }
}

export function readEnum(tokens: Tokens, file: ProtoFile, parent: Scope): Enum {
  const { start, previousEnd: gapStart } = tokens
  tokens.next()
  const name = tokens.name('the name of the enum')
  const options: Option[] = []
  const declared: Enum = {
    kind: 'enum',
    name,
    localName: parent.kind === 'message' ? `${parent.localName}.${name}` : name,
    pointer: `${parent.kind === 'message' ? parent.pointer : ''}/enums/${name}`,
    file,
    parent,
    start,
    end: tokens.previousEnd,
    gapStart,
    bodyStart: tokens.start + 1,
    options,
    reserved: [],
    reservedNames: new Set(),
    values: [],
    closed: false,
  }
  readBlock(tokens, options, () => {
    if (tokens.token === 'reserved') return readReserved(tokens, declared)
    const { start, previousEnd: gapStart } = tokens
    const name = tokens.name('the name of a value, or "}"')
    tokens.expect('=')
    const number = tokens.integer('a number')
    const options = readInlineOptions(tokens)
    tokens.expect(';')
    declared.values.push({ name, number, options, start, end: tokens.previousEnd, gapStart })
  })
  return declared
}

function readMethod(tokens: Tokens): Method {
  const { start, previousEnd: gapStart } = tokens
  const side = (): [streams: boolean, typeName: string] => {
    tokens.expect('(')
    const read: [boolean, string] = [tokens.take('stream'), tokens.dottedName('the name of a message')]
    tokens.expect(')')
    return read
  }
  tokens.expect('rpc')
  const name = tokens.name('the name of the method')
  const request = side()
  tokens.expect('returns')
  const response = side()
  const end = tokens.previousEnd
  const options: Option[] = []
  if (tokens.token === '{') readBlock(tokens, options, () => tokens.expect('}'))
  else tokens.expect(';')
  return {
    name,
    start,
    end,
    gapStart,
    options,
    streams: [request[0], response[0]],
    typeNames: [request[1], response[1]],
  }
}

export function readService(tokens: Tokens): Service {
  const { start, previousEnd: gapStart } = tokens
  tokens.next()
  const name = tokens.name('the name of the service')
  const options: Option[] = []
  const service: Service = { name, start, end: tokens.previousEnd, gapStart, options, methods: [] }
  readBlock(tokens, options, () => service.methods.push(readMethod(tokens)))
  return service
}
