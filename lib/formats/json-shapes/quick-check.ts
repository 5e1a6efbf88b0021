// Nearly all payloads are valid, and nearly all schemas are plain records. This confirms such a payload in one pass.
// It only ever says yes: whatever it cannot confirm goes to the validator.
import type { Json, JsonObject } from '@/lib/model/json'
import { spend } from './budget'
import { isClosed, keepsToDeclared } from './declared'
import { ANY_KIND, Kind, kindOf, type Shape } from './shape'
import { accepts } from './validate'

type Method = 'kind' | 'scalar' | 'record' | 'list' | 'members' | 'general'

/** The shapes that a plain reference or `anyOf` stands for. */
function membersOf({ kinds, values, number, string, array, object, logic }: Shape): readonly Shape[] | undefined {
  if (!logic || kinds !== ANY_KIND || (values ?? number ?? string ?? array ?? object)) return undefined
  const { all, any, ordered, containsEvaluates, ...others } = logic
  if (Object.values(others).some(Boolean) || all.length + Number(!!any) !== 1) return undefined
  // Only one member may be tried in depth, or nested unions would multiply the work.
  return any && any.filter((member) => member.kinds & (Kind.object | Kind.array)).length > 1 ? undefined : (any ?? all)
}

function methodFor(shape: Shape): Method {
  const { kinds, values, number, string, array, object, logic } = shape
  if (logic) return membersOf(shape) ? 'members' : 'general'
  if (!array && !object) return (values ?? number ?? string) ? 'scalar' : 'kind'
  if (values || (array && object) || kinds & ~(Kind.object | Kind.array | Kind.null)) return 'general'
  if (array) return array.prefix.length > 0 || array.unique || array.contains ? 'general' : 'list'
  const isCounted = object?.minProperties !== 0 || object.maxProperties < Infinity
  return isCounted || object.patterns || object.names ? 'general' : 'record'
}

export class QuickCheck {
  private readonly kinds: number
  private readonly method: Method
  private inner?: QuickCheck[]
  /** The properties of the last object, by position. A producer sends them in the same order every time. */
  private readonly recent: { name: string; check: QuickCheck | undefined; isRequired: number }[] = []

  private constructor(
    private readonly shape: Shape,
    private readonly isDeclared: boolean,
    private readonly known: Map<Shape, QuickCheck>,
  ) {
    this.kinds = shape.kinds
    this.method = methodFor(shape)
  }

  static of(shape: Shape, isDeclared: boolean, known = new Map<Shape, QuickCheck>()): QuickCheck {
    let check = known.get(shape)
    if (!check) known.set(shape, (check = new QuickCheck(shape, isDeclared, known)))
    return check
  }

  confirms(value: Json): boolean {
    const kind = kindOf(value)
    if (!(this.kinds & kind)) return false
    switch (this.method) {
      case 'kind':
        return true
      case 'scalar':
        return accepts(this.shape, value)
      case 'record':
        return kind !== Kind.object || this.confirmsRecord(value as JsonObject)
      case 'list':
        return kind !== Kind.array || this.confirmsList(value as Json[])
      case 'members':
        this.inner ??= (membersOf(this.shape) ?? []).map((member) => this.checkOf(member))
        return this.inner.some((member) => member.confirms(value))
      case 'general':
        return accepts(this.shape, value) && (!this.isDeclared || keepsToDeclared([this.shape], value))
    }
  }

  private checkOf(shape: Shape): QuickCheck {
    return QuickCheck.of(shape, this.isDeclared, this.known)
  }

  private confirmsList(items: Json[]): boolean {
    const { minItems = 0, maxItems = Infinity, rest } = this.shape.array ?? {}
    if (items.length < minItems || items.length > maxItems) return false
    const check = (this.inner ??= rest ? [this.checkOf(rest)] : [])[0]
    spend(items.length >> 2)
    if (check) for (const item of items) if (!check.confirms(item)) return false
    return true
  }

  private confirmsRecord(object: JsonObject): boolean {
    let position = 0
    let required = 0
    for (const name in object) {
      let member = this.recent[position++]
      if (member === undefined || member.name !== name) {
        member = this.memberNamed(name)
        if (!member) return false
        if (position <= (this.shape.object?.properties.size ?? 0)) this.recent[position - 1] = member
      }
      required += member.isRequired
      if (member.check && !member.check.confirms(object[name] as Json)) return false
    }
    spend(position)
    return required === this.shape.object?.required.size
  }

  private memberNamed(name: string): QuickCheck['recent'][0] | undefined {
    const { properties, additional, required } = this.shape.object ?? {}
    const shape = properties?.get(name) ?? additional
    if (!shape && this.isDeclared && isClosed([this.shape])) return undefined
    return { name, check: shape && this.checkOf(shape), isRequired: Number(required?.has(name)) }
  }
}
