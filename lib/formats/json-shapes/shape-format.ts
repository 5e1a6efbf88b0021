import type { Json } from '@/lib/model/json'
import type { Format, ParseResult, PayloadProblem, SchemaSource } from '../format'
import { canonicalJsonText, locateInJson } from '../json-text'
import { Undecided, withBudget } from './budget'
import { canRead } from './comparison/can-read'
import { explain } from './comparison/explain'
import type { ShapeMismatch } from './comparison/mismatch'
import { keepsToDeclared } from './declared'
import { descriptionOf, fieldsOf, tagsOf } from './fields'
import { Likeness } from './likeness'
import { partsOf } from './parts'
import type { ShapeSchema } from './shape-schema'
import { Solver } from './solver/solver'
import { accepts, PayloadProblems, VALIDATION_STEPS } from './validate'

const EXAMPLE_STEPS = 3_000_000
const EXAMPLE_EXTRAS = 2000

function validate({ root, isDeclared }: ShapeSchema, payload: Json): PayloadProblem[] {
  const found = withBudget(VALIDATION_STEPS, () => {
    const problems = new PayloadProblems()
    if (accepts(root, payload, problems) && isDeclared) keepsToDeclared([root], payload, problems)
    return problems.found
  })
  if (found instanceof Undecided)
    return [{ pointer: '', message: `The payload cannot be checked, because of ${found.construct}.` }]
  return found
}

/** As full as the work limit allows, and else the smallest. */
function example(schema: ShapeSchema): Json | undefined {
  for (const extras of [EXAMPLE_EXTRAS, 0]) {
    const found = withBudget(EXAMPLE_STEPS, () => {
      const value = new Solver(new Likeness(), extras).find(schema.isDeclared ? [schema.root] : [], [schema.root])
      return value !== undefined && validate(schema, value).length === 0 ? value : undefined
    })
    if (found !== undefined && !(found instanceof Undecided)) return found
  }
  return undefined
}

/** All of a format but its parser, for any language that compiles to shapes. */
export function shapeFormat<Schema extends ShapeSchema>(
  parse: (source: SchemaSource) => ParseResult<Schema>,
  { hasAltnames = false } = {},
): Format<Schema, ShapeMismatch> {
  return {
    parse,
    locate: locateInJson,
    fields: ({ root }) => fieldsOf(root),
    describe: ({ root }) => descriptionOf(partsOf(root)),
    tags: ({ root }) => tagsOf([root]),
    canRead: (reader, writer, _direction, wanted) => canRead(reader, writer, wanted),
    explain: (mismatch, telling) => explain(mismatch, telling, hasAltnames),
    validate,
    example,
    canonical: canonicalJsonText,
  }
}
