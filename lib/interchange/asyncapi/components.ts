import { type Json, type JsonObject, withoutUndefined } from '@/lib/model/json'
import { numberedName } from '@/lib/model/numbered-name'
import { numbersIn } from '../exact-numbers'

/** An object without its undefined members. */
export function compact(members: Record<string, Json | undefined>): JsonObject {
  return withoutUndefined(members) as JsonObject
}

/** `JSON.stringify` escapes a surrogate only where it is half of a pair. */
const ESCAPE = /\\(?:(ud[89a-f]..)|.)/g

/** With U+FFFD for each half of a surrogate pair, which YAML cannot hold. */
export function wellFormedJson(json: string): string {
  return json.includes('\\ud') ? json.replace(ESCAPE, (escape, half?: string) => (half ? '\ufffd' : escape)) : json
}

/** A user's value, or nothing if YAML would change it, or a parser would take part of it for a reference and follow it. */
export function inert<Value extends Json>(value: Value | undefined): Value | undefined {
  const json = JSON.stringify(value ?? null)
  return json.includes('"$ref":') || wellFormedJson(json) !== json ? undefined : value
}

/** The catalog holds a written example as doubles, so a number beyond 2^53 may not be the one that its author wrote. */
export function isExportable(example: Json): boolean {
  const isWide = (digits: string): boolean => Math.abs(Number(digits)) > Number.MAX_SAFE_INTEGER
  return inert(example) !== undefined && !numbersIn(JSON.stringify(example)).some(isWide)
}

/** JSON Schema has no keyword for a unit, so readers get it in the description and tools in an extension. */
export function describe(text: string | undefined, unit: string | undefined): JsonObject {
  const description = unit ? [text, `Unit: ${unit}.`].filter(Boolean).join(' ') : text
  return compact({ description, 'x-unit': unit })
}

/** One of a document's id-keyed maps, such as `channels`. */
export class Section {
  readonly ids: string[] = []
  private readonly members: JsonObject = {}

  constructor(private readonly pointer: string) {}

  /** Adds under the nearest free id to `name` that AsyncAPI allows. */
  add(name: string, member: Json): { id: string; $ref: string } {
    const plain = name.replace(/[^\w.-]|^$/g, '_')
    // Tools keep ids in plain objects, and take one that starts with x- for an extension.
    const stem = plain in Object.prototype || plain.startsWith('x-') ? `_${plain}` : plain
    const id = numberedName(stem, '-', (wanted) => wanted in this.members)
    this.members[id] = member
    this.ids.push(id)
    return { id, $ref: `#${this.pointer}/${id}` }
  }

  toJson(): JsonObject | undefined {
    return this.ids.length > 0 ? this.members : undefined
  }
}

/** Writes each type that is shared or recursive once, under `components.schemas`, and refers to it. */
export class SharedSchemas<Type> {
  private readonly references = new Map<Type, JsonObject>()
  private readonly pending: [Type, JsonObject][] = []

  constructor(private readonly schemas: Section) {}

  refer(type: Type, name: string): JsonObject {
    let reference = this.references.get(type)
    if (!reference) {
      const body = {}
      this.references.set(type, (reference = { $ref: this.schemas.add(name, body).$ref }))
      this.pending.push([type, body])
    }
    return { ...reference }
  }

  /** A queue, since a chain of types can be longer than the stack is deep. */
  writeAll(write: (type: Type) => JsonObject): void {
    for (const [type, body] of this.pending) Object.assign(body, write(type))
  }
}
