import type { Finding, Severity } from '@/lib/model/finding'
import { toPointer } from '@/lib/model/json'
import { keyOf, type Named, type ResourceKey } from '@/lib/model/keys'
import type { ChangeScope } from './scope/change-scope'
import type { Scope } from './scope/scope'

export type Place = Required<Pick<Finding, 'resource' | 'pointer'>> & Pick<Finding, 'within'>

export interface Violation extends Omit<Finding, 'rule' | 'severity' | 'status' | keyof Place> {
  at: Place
  /** Set where the rule is in less doubt or danger than usual. It can only lower the policy's severity. */
  severity?: Severity
  /** Set where the catalog was already so, and the change only says it. It enters the baseline. */
  alreadySo?: boolean
}

/** A statement that no program can decide, and that an approver confirms by approving. */
export interface Question {
  resource: ResourceKey
  statement: string
}

export interface Rule {
  id: string
  requires: string
  why: string
  /** The default is `error`. */
  severity?: Severity
  /** In production it can be neither waived nor switched off. */
  fixed?: true
  appliesInDevelopment?: true
  /** Judges the catalog as it stands. */
  check?(scope: Scope): Iterable<Violation>
  /** Judges a step from one catalog to the next. */
  checkChange?(scope: ChangeScope): Iterable<Violation>
  ask?(scope: ChangeScope): Iterable<Question>
}

export function defineRule(rule: Rule): Rule {
  return rule
}

export function at(resource: Named, ...path: (string | number)[]): Place {
  return { resource: keyOf(resource), pointer: toPointer(path) }
}

export function inSchemaText(schema: Named, pointer = ''): Place {
  return { resource: keyOf(schema), pointer, within: 'schema-text' }
}

/** The names whose values are not stated. */
export function missing(values: Record<string, unknown>): string[] {
  const isStated = (value: unknown): boolean => (typeof value === 'string' ? value.trim() !== '' : Boolean(value))
  return Object.keys(values).filter((name) => !isStated(values[name]))
}
