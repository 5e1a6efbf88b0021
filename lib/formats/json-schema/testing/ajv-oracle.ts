import Ajv from 'ajv'
import AjvDraft4 from 'ajv-draft-04'
import Ajv2019 from 'ajv/dist/2019'
import Ajv2020 from 'ajv/dist/2020'
import { draftNamed } from '../drafts'

const OPTIONS = {
  strict: false,
  validateFormats: false,
  validateSchema: false,
  logger: false,
  ownProperties: true,
  code: { optimize: false },
}
const VALIDATORS = { 'draft-04': AjvDraft4, 'draft-06': Ajv, 'draft-07': Ajv, '2019-09': Ajv2019, '2020-12': Ajv2020 }
const instances = new Map()

/** Ajv divides in floating point, where 0.3 is no multiple of 0.1. */
function isExactMultiple(step, value) {
  const scaled = (number) =>
    BigInt(number.toLocaleString('en', { useGrouping: false, minimumFractionDigits: 20 }).replace('.', ''))
  return scaled(value) % scaled(step) === 0n
}

function instanceFor(draft) {
  if (!instances.has(draft)) {
    const ajv = new VALIDATORS[draft]({ ...OPTIONS, ignoreKeywordsWithRef: draft.startsWith('draft') })
    ajv.removeKeyword('multipleOf').addKeyword({ keyword: 'multipleOf', type: 'number', validate: isExactMultiple })
    instances.set(draft, ajv)
  }
  return instances.get(draft)
}

/** Ajv's verdict on a payload, read as the corpus reads it. */
export function ajvFor(text, defaultDraft = 'draft-07') {
  const draft = draftNamed(JSON.parse(text).$schema) ?? defaultDraft
  const schema = JSON.parse(text, (_, node) => {
    // Ajv refuses to compile an empty enum, and applies "type" beside "$ref" in the drafts that ignore it.
    if (node?.enum?.length === 0) return { not: {} }
    return node?.$ref && draft.startsWith('draft') ? { ...node, type: undefined } : node
  })
  const ajv = instanceFor(draft)
  // Its tracking of evaluated properties throws on some schemas that have no use for it.
  ajv.opts.unevaluated = text.includes('unevaluated')
  return ajv.removeSchema().compile(schema)
}
