import type { Json } from '@/lib/model/json'
import { appendTo } from '@/lib/model/list-map'
import { CheckCompiler, code, either, isPlainJson, type Code, type CompiledCheck, type Member } from '../check-compiler'
import { jsonKeyOf, jsonNameOf } from './json-names'
import type { Field, FieldType, Message } from './types'
import { fieldFor, fitsEnum, fitsScalar, isOrdinary, validateMessage } from './validate'

class MessageCompiler extends CheckCompiler {
  testOf(type: FieldType): Code {
    if (type.kind === 'scalar') {
      if (type.name === 'string') return code`(typeof x === 'string')`
      if (type.name === 'bool') return code`(typeof x === 'boolean')`
      if (type.name === 'bytes') return this.ask((value) => fitsScalar(type, value))
      const isSmall = type.range ? code`x === (x | 0) && x >= 0` : code`x > -1e38 && x < 1e38`
      return either([
        code`typeof x === 'number' && ${isSmall}`,
        code`${this.constant(fitsScalar)}(${this.constant(type)}, x)`,
      ])
    }
    if (!isOrdinary(type))
      return code`(x !== null && ${this.ask((value: Json, depth) => isPlainJson(value, depth) && validateMessage(type, value).length === 0)})`
    if (type.kind === 'enum')
      return either([this.among(type.values.map(({ name }) => name)), this.ask((value) => fitsEnum(type, value))])
    return this.record(type, () => ({
      members: type.fields.map((field) => this.memberOf(type, field)),
      holds: this.oneofs(type),
    }))
  }

  private memberOf(message: Message, field: Field): Member {
    const { type, label, form, required } = field
    const alias = jsonNameOf(field)
    const [key, item] = form === 'map' && type.kind === 'message' ? type.fields : []
    let test: Code
    if (key && item) {
      const hasItsKeys =
        key.type.name === 'string'
          ? code`true`
          : this.ask((map) => Object.keys(map).every((name) => validateMessage(key.type, name).length === 0))
      test = code`(${this.record(field, () => ({ members: [], others: this.testOf(item.type) }))} && ${hasItsKeys})`
    } else test = label === 'repeated' ? this.list(field, () => this.testOf(type)) : this.testOf(type)
    return {
      name: jsonKeyOf(field),
      alias: fieldFor(message, alias) === field ? alias : undefined,
      isRequired: required,
      test,
    }
  }

  private oneofs(message: Message): Code {
    const counts = new Map<string, Code[]>()
    for (const field of message.fields) {
      if (field.oneof === undefined) continue
      const isSet = code`((v[${this.constant(field.name)}] ?? v[${this.constant(jsonNameOf(field))}]) !== undefined) + `
      appendTo(counts, field.oneof, isSet)
    }
    return code`(${Array.from(counts.values(), (members) => code`${members}0 <= 1 && `)}true)`
  }
}

export function compileMessageCheck(message: Message): CompiledCheck {
  const compiler = new MessageCompiler()
  return compiler.compile(compiler.testOf(message))
}
