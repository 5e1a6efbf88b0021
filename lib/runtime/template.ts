import { TEMPLATE_VARIABLE } from '@/lib/model/templates'
import type { ApprovedVersion } from './payloads/approved-version'

export interface Variable {
  name: string
  /** Its path into a payload. */
  steps: string[]
  /** The text that follows it. */
  after: string
}

/** A subject, key, source or topic, such as `orders/{customer.id}`. */
export class Template {
  readonly start: string
  readonly variables: Variable[] = []

  constructor(readonly text: string) {
    const [start = '', ...parts] = text.split(TEMPLATE_VARIABLE)
    this.start = start
    for (let at = 0; at < parts.length; at += 2) {
      const [name = '', after = ''] = parts.slice(at, at + 2)
      this.variables.push({ name, steps: name.split('.'), after })
    }
  }

  /** Whether some filling gives the text. A variable with no known value stands for any text but the empty one. */
  matches(text: string, valueOf: (variable: Variable) => string | undefined): boolean {
    const pieces = [this.start]
    for (const variable of this.variables) {
      const value = valueOf(variable)
      pieces.push(value === undefined ? variable.after : `${pieces.pop()}${value}${variable.after}`)
    }
    const [first = '', ...rest] = pieces
    const last = rest.pop()
    if (last === undefined || !text.startsWith(first)) return text === first && last === undefined
    let end = first.length
    for (const piece of rest) {
      const found = text.indexOf(piece, end + 1)
      if (found === -1) return false
      end = found + piece.length
    }
    return text.length - last.length > end && text.endsWith(last)
  }
}

export function asText(value: unknown): string | undefined {
  if (typeof value === 'string') return value === '' ? undefined : value
  return typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean'
    ? String(value)
    : undefined
}

function valueIn(payload: unknown, { steps }: Variable): string | undefined {
  let value = payload
  for (const step of steps)
    value = typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[step] : undefined
  return asText(value)
}

/** What a valid payload has for a variable. A reader's view of it has the defaults, and each field by its declared name. */
export function valueFor(
  variable: Variable,
  version: ApprovedVersion | undefined,
  payload: unknown,
): string | undefined {
  return (
    valueIn(payload, variable) ??
    (version?.hasField(variable.name) ? valueIn(version.readBy(version, payload), variable) : undefined)
  )
}
