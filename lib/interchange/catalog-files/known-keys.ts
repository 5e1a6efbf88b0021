import { closest, distance } from 'fastest-levenshtein'
import * as z from 'zod'

/** What a kind allows one step down, at `segment`. */
export function shapeAt(shape: unknown, segment: PropertyKey): unknown {
  if (shape instanceof z.ZodOptional) return shapeAt(shape.unwrap(), segment)
  if (shape instanceof z.ZodUnion) return shape.options.map((option) => shapeAt(option, segment)).find(Boolean)
  if (shape instanceof z.ZodArray) return shape.element
  if (shape instanceof z.ZodObject && Object.hasOwn(shape.shape, segment)) return shape.shape[String(segment)]
  return undefined
}

/** The keys that a kind, or a part of one, allows, in the order that it declares them. */
export function keysOf(shape: unknown): string[] {
  if (shape instanceof z.ZodOptional) return keysOf(shape.unwrap())
  if (shape instanceof z.ZodUnion) return [...new Set(shape.options.flatMap(keysOf))]
  return shape instanceof z.ZodObject ? Object.keys(shape.shape) : []
}

const simplify = (word: string): string => word.slice(0, 100).toLowerCase().replace(/[-_ ]/g, '')

/** The known word that is most like `word`, and whether `word` looks like a slip for it. */
export function nearestWord(word: string, known: readonly string[]): { word: string; isClose: boolean } {
  const [simple, simpleKnown] = [simplify(word), known.map(simplify)]
  const best = closest(simple, simpleKnown) ?? ''
  const isClose = distance(simple, best) <= Math.max(2, best.length / 3)
  return { word: known[simpleKnown.indexOf(best)] ?? '', isClose }
}
