import type { Keyword } from '@/lib/formats/format'

/** Objects whose keys, and members whose values, are the author's own words. */
const NAMING = /^(properties|patternProperties|\$defs|definitions|choices)$/
const FREE_TEXT =
  /^(name|namespace|doc|description|title|aliases|symbols|enum|const|default|required|examples|\$id|\$ref)$/

interface Open {
  isObject: boolean
  holdsNames: boolean
  /** The member being written. In an array, the one that holds the array. */
  key?: string
}

/** Which keywords belong after some JSON, if any, and whether a string is open there. The JSON may be half typed. */
export function placeInJson(before: string): { isQuoted: boolean; position?: Keyword['position'] } {
  const open: Open[] = []
  let lastString = ''
  let isQuoted = false
  for (const [token, content, closing] of before.matchAll(/"((?:[^"\\\n]|\\.)*)("?)|[{}[\]:,]/g)) {
    const inside = open.at(-1)
    isQuoted = closing === ''
    if (content !== undefined) lastString = content
    else if (token === '[') open.push({ isObject: false, holdsNames: false, key: inside?.key })
    else if (token === '{')
      open.push({ isObject: true, holdsNames: !inside?.holdsNames && NAMING.test(inside?.key ?? '') })
    else if (token === '}' || token === ']') open.pop()
    else if (inside?.isObject) inside.key = token === ':' ? lastString : undefined
  }
  const { isObject, holdsNames, key } = open.at(-1) ?? {}
  if (holdsNames || FREE_TEXT.test(key ?? '')) return { isQuoted }
  return { isQuoted, position: isObject && key === undefined ? 'key' : 'value' }
}
