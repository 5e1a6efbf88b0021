// The keywords that narrow a type: those of Core and of the Validation and Units extensions.
import { isJsonObject, type Json, type JsonObject } from '@/lib/model/json'
import { addPart, Compilation, meaningRules, objectRules } from '../json-shapes/compilation'
import { DECIMAL_SYNTAX, isLess } from '../json-shapes/decimal'
import { areDistinct } from '../json-shapes/equal-values'
import { ANY_KIND, Kind, kindOf, not, NUMBER, NumberRules, shapeOf, StringRules } from '../json-shapes/shape'
import type { Shape } from '../json-shapes/shape'
import { EXTENSION_OF, isEnabled } from './extensions'
import { ENCODINGS, FORMATS } from './primitives'

const APPLIES_TO = new Map<string, number>(
  Object.entries({
    'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf': NUMBER,
    'minLength maxLength pattern': Kind.string,
    'minItems maxItems uniqueItems contains': Kind.array,
    'minProperties maxProperties minEntries maxEntries dependentRequired has': Kind.object,
  }).flatMap(([keywords, kinds]) => keywords.split(' ').map((keyword) => [keyword, kinds] as const)),
)

/** `altnames` and `altenums` give the spelling on the wire under the key `json`. */
export function wireSpelling(alternates: Json | undefined): Json | undefined {
  return isJsonObject(alternates) ? alternates.json : undefined
}

export abstract class ConstraintCompilation extends Compilation {
  private readonly checkedExtensions = new Set<string>()

  /** `isMember` is set for one member of a union, which takes only the keywords that suit it. */
  protected constrain(shape: Shape, node: JsonObject, document: JsonObject, isMember = false): void {
    let isNarrowed = false
    for (const keyword in node) {
      if (keyword === 'type' || keyword === 'description') continue
      const extension = EXTENSION_OF.get(keyword)
      if (extension && !this.checkedExtensions.has(extension)) this.checkEnabled(shape, keyword, extension, document)
      const kinds = APPLIES_TO.get(keyword)
      if (kinds && !(kinds & (shape.string?.numeric ? shape.kinds | NUMBER : shape.kinds))) {
        if (!isMember)
          this.report('error', shape.place(keyword), `"${keyword}" does not apply to the type ${shape.typeName}.`)
        continue
      }
      // The rules of a primitive type are shared.
      if (!isNarrowed && (kinds || keyword === 'format' || keyword === 'contentEncoding')) {
        isNarrowed = true
        shape.number &&= Object.assign(new NumberRules(), shape.number)
        shape.string &&= Object.assign(new StringRules(), shape.string)
      }
      this.constraint(shape, node, keyword, node[keyword] ?? null)
    }
    if (shape.values) this.checkValues(shape, node, shape.values, isMember)
    if (isNarrowed) this.checkRanges(shape)
  }

  private checkEnabled(shape: Shape, keyword: string, extension: string, document: JsonObject): void {
    if (keyword.startsWith('content') && shape.typeName === 'binary') return
    this.checkedExtensions.add(extension)
    if (isEnabled(extension, document)) return
    const message = `"${keyword}" belongs to an extension that the schema does not enable. evseal applies it, but other tools may not.`
    this.report('warning', shape.place(keyword), message, `Add "JSONStructure${extension}" to "$uses".`)
  }

  private constraint(shape: Shape, node: JsonObject, keyword: string, value: Json): void {
    switch (keyword) {
      case 'minimum':
      case 'maximum':
      case 'exclusiveMinimum':
      case 'exclusiveMaximum':
      case 'multipleOf':
        return this.bound(shape, keyword, value)
      case 'pattern': {
        // A pattern is for the whole value, unless its author has anchored it at one end.
        const isBare = this.pattern(value, shape, keyword) && !/^\^|[^\\]\$$/.test(String(value))
        shape.string ??= new StringRules()
        shape.string.pattern = this.pattern(isBare ? `^(?:${value})$` : value, shape, keyword)
        return
      }
      case 'format':
      case 'contentEncoding':
        this.commonKeyword(shape, node, keyword, value)
        return this.syntax(shape, keyword, String(value))
      case 'contentCompression':
      case 'contentMediaType':
        meaningRules(shape)[keyword === 'contentCompression' ? 'compression' : 'mediaType'] =
          String(value).toLowerCase()
        return
      case 'scale':
      case 'precision':
        meaningRules(shape)[keyword] = this.count(shape, keyword, value)
        return
      case 'contains':
        return this.contains(shape, node, true)
      case 'minEntries':
      case 'maxEntries':
        objectRules(shape)[keyword === 'minEntries' ? 'minProperties' : 'maxProperties'] = this.count(
          shape,
          keyword,
          value,
        )
        return
      case 'keyNames':
        objectRules(shape).names = this.compile(value, shape, keyword)
        return
      case 'patternKeys':
        return this.patternProperties(shape, keyword, value)
      case 'has': {
        const none = shapeOf({ kinds: Kind.object, object: { additional: not(this.compile(value, shape, keyword)) } })
        return addPart(shape, shapeOf({ logic: { not: none } }, shape))
      }
      default:
        this.commonKeyword(shape, node, keyword, value)
    }
  }

  private syntax(shape: Shape, keyword: string, name: string): void {
    if (shape.typeName !== (keyword === 'format' ? 'string' : 'binary')) return
    const syntax = (keyword === 'format' ? FORMATS : ENCODINGS).get(name)
    if (syntax) (shape.string ??= new StringRules()).syntax = syntax
    else if (keyword !== 'format') this.expected(shape, keyword, `one of ${[...ENCODINGS.keys()].join(', ')}`)
  }

  private bound(shape: Shape, keyword: keyof NumberRules, value: Json): void {
    if (typeof value !== 'number' && (typeof value !== 'string' || !DECIMAL_SYNTAX.test(value))) {
      return this.expected(shape, keyword, 'a number')
    }
    if (keyword === 'multipleOf' && !isLess(0, value)) return this.expected(shape, keyword, 'more than zero')
    const { string } = shape
    const rules = string?.numeric ? (string.numeric = { ...string.numeric }) : (shape.number ??= new NumberRules())
    const known = rules[keyword]
    // A bound can only narrow the range of its type.
    if (known !== undefined && keyword !== 'multipleOf' && isLess(value, known) === (keyword === 'minimum')) return
    rules[keyword] = string?.numeric ? value : Number(value)
  }

  private checkValues(shape: Shape, node: JsonObject, values: readonly Json[], isMember: boolean): void {
    const place = (): ReturnType<Shape['place']> => shape.place(node.enum === undefined ? 'const' : 'enum')
    if (!isMember) {
      if (values.length === 0) this.report('error', place(), '"enum" must list at least one value.')
      if (!areDistinct(values)) this.report('error', place(), '"enum" lists a value twice.')
      const stray = shape.kinds === ANY_KIND ? undefined : values.find((value) => !(kindOf(value) & shape.kinds))
      if (stray !== undefined)
        this.report(
          'warning',
          place(),
          `${JSON.stringify(stray)} is not of the type ${shape.typeName}, so no payload can hold it.`,
        )
    }
    const spellings = wireSpelling(node.altenums)
    if (isJsonObject(spellings)) {
      shape.values = values.map(
        (value) => (Object.hasOwn(spellings, String(value)) && spellings[String(value)]) || value,
      )
    }
    // Real schemas put "enum" on a nullable type, and mean that null stays allowed.
    if (shape.kinds !== ANY_KIND && shape.kinds & Kind.null && !values.includes(null)) {
      shape.values = [...(shape.values ?? []), null]
    }
  }

  private checkRanges(shape: Shape): void {
    const { string, array, object } = shape
    const number = shape.number ?? string?.numeric
    const ranges = {
      minimum: [number?.minimum, number?.maximum],
      minLength: [string?.minLength, string?.maxLength],
      minItems: [array?.minItems, array?.maxItems],
      minProperties: [object?.minProperties, object?.maxProperties],
    }
    for (const [keyword, [least, most]] of Object.entries(ranges)) {
      if (least === undefined || most === undefined || !isLess(most, least)) continue
      this.report(
        'error',
        shape.place(keyword),
        `The minimum ${least} is above the maximum ${most}, so no value is valid.`,
      )
    }
  }
}
