import type { Json } from '@/lib/model/json'
import { isAmong } from '../equal-values'
import { isRequired } from '../parts'
import { listValues, type Rule } from '../requirements'
import { allOf, ANYTHING, Kind, not, shapeOf, withoutProperty, type Shape } from '../shape'
import { ruleFaults } from '../solver/faults'
import type { Facts, ShapeMismatch } from './mismatch'
import { fieldPath, type Pairing } from './pairings'
import type { Prover } from './prover'
import { declarationOf, renamingsIn } from './renamings'
import { requiredIn, discriminatorOf, type Variant } from './variants'

/** A way in which the reader might reject the writer's value, and what to say if it does. */
interface Suspicion {
  fault: Shape
  facts: () => Facts
  readerAt?: Shape
  writerAt?: Shape
  /** The property concerned, when the suspicion is about the object that should hold it. */
  name?: string
}

function variantLabel(writer: Variant): string | undefined {
  const [name, value] = discriminatorOf(writer) ?? []
  if (name !== undefined) return `with "${name}": ${JSON.stringify(value)}`
  const values = writer.parts.find((part) => part.values)?.values
  if (values?.length === 1) return JSON.stringify(values[0])
  const { pointer = '' } = writer.parts.at(-1)?.place() ?? {}
  const title = writer.parts.findLast(({ node }) => node?.title)?.node?.title ?? /\/(\D[^/]*)$/.exec(pointer)?.[1]
  if (writer.chosen.length === 0) return undefined
  if (typeof title === 'string') return `as "${title}"`
  const required = requiredIn(writer)
  return required.length > 0 ? `with ${listValues(required, 'and')}` : undefined
}

function withoutPartner({ kinds, hasKinds, writer, writerShapes, readerShapes, route }: Pairing): Facts {
  if (hasKinds) return { kind: 'variant', label: variantLabel(writer) }
  if (readerShapes.some((shape) => shape.kinds === 0)) {
    return { kind: 'forbidden', isOpen: typeof route.steps.at(-1) !== 'string' }
  }
  return { kind: 'type', kinds, readerShapes, writerShapes }
}

/** JSON Structure's types bring bounds and patterns that their schemas do not spell out. */
function comesWithType({ node, typeName, string, number }: Shape, rule: Rule): boolean {
  if (typeName === undefined || typeName === 'string') return false
  return (
    rule === 'syntax' ||
    (!!(number ?? string?.numeric) && /^(m..imum|multipleOf)$/.test(rule) && node?.[rule] === undefined)
  )
}

function* suspicions(pairing: Pairing, prover: Prover): Generator<Suspicion> {
  const { kinds, writer, reader, writerShapes, readerShapes } = pairing
  if (!reader) return yield { fault: ANYTHING, facts: () => withoutPartner(pairing), writerAt: writer.chosen.at(-1) }
  for (const holder of reader.parts) {
    const broken = (rule: Rule, lost?: Json[]): Facts => ({
      kind: 'rule',
      rule,
      holder,
      writerParts: writer.parts,
      lost,
    })
    for (const [rule, fault] of ruleFaults(holder, kinds)) {
      const written = writer.parts.find(({ values }) => values)?.values
      const lost = rule === 'values' ? written?.filter((value) => !isAmong(value, holder.values ?? [])) : undefined
      const facts: Facts = comesWithType(holder, rule)
        ? { kind: 'type', kinds: 0, readerShapes, writerShapes }
        : broken(rule, lost)
      yield { fault, facts: () => facts, readerAt: holder }
    }
    for (const name of (kinds & Kind.object && holder.object?.required) || []) {
      if (isRequired(writer.parts, name)) continue
      const [declared, known] = [declarationOf(reader.parts, name), declarationOf(writer.parts, name)]
      const facts = (): Facts => {
        const renaming = renamingsIn(pairing).find(({ read }) => read === name)
        return {
          kind: 'missing',
          name,
          holder,
          declared,
          known,
          renaming,
          sample: declared && prover.solver.find([declared], []),
        }
      }
      yield { fault: withoutProperty(name), facts, name, readerAt: declared ?? holder, writerAt: known }
    }
    const { not: refused, one } = holder.logic ?? {}
    if (refused) yield { fault: refused, facts: () => broken('not'), readerAt: holder }
    if (one && reader.chosen.some((branch) => one.includes(branch))) {
      // A value of the partner's branch fails the union only by matching another as well.
      const fault = allOf([...reader.chosen, not(shapeOf({ logic: { one } }))])
      yield { fault, facts: () => broken('overlap'), readerAt: holder }
    }
  }
}

/** Each way in which the reader rejects the writer's values at this place, with its own witness. */
export function* breaksIn(pairing: Pairing, prover: Prover): Generator<ShapeMismatch> {
  const { route, writerShapes } = pairing
  for (const { fault, facts, name, readerAt = pairing.readerAt, writerAt = pairing.writerAt } of suspicions(
    pairing,
    prover,
  )) {
    const value = prover.rejected(pairing, fault)
    if (value === undefined) continue
    const isUndeclared =
      writerShapes.length === 0 && typeof route.steps.at(-1) === 'string' && pairing.readerAt.kinds !== 0
    yield {
      ...(isUndeclared ? { kind: 'undeclared' } : facts()),
      effect: 'rejected',
      field: name === undefined || isUndeclared ? route.field : fieldPath(route.field, name),
      reader: (isUndeclared ? pairing.readerAt : readerAt).place(),
      writer: writerAt.place(),
      witness: { value },
      condition: route.condition,
    }
  }
}
