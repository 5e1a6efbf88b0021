import { wordsOf } from '@/lib/formats/renames'
import { numberedName } from '@/lib/model/numbered-name'

/** No text can end the comment, or start a tag that the compiler acts on. */
export function docComment(text: unknown, indent = ''): string {
  if (typeof text !== 'string' || !text.trim()) return ''
  return `${indent}/** ${text.trim().replace(/\s+/g, ' ').replaceAll('*/', '*\\/').replaceAll('@', '\\@')} */\n`
}

export const literal = (value: unknown): string => JSON.stringify(value)

export const propertyName = (name: string): string => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name))

/** Hands out identifiers, each once. They start with a capital or a prefix, so that none is a keyword. */
export function identifiers(reserved: string[] = []): (text: string, prefix?: string, suffix?: string) => string {
  const taken = new Set(reserved)
  return (text, prefix = '', suffix = '') => {
    const words = wordsOf(text).map((word) => word.replace(/\W/g, '').replace(/^./, (first) => first.toUpperCase()))
    const stem = `${prefix}${words.join('')}${suffix}`.replace(/^(?![A-Za-z])/, 'Type')
    const name = numberedName(stem, '', (wanted) => taken.has(wanted))
    taken.add(name)
    return name
  }
}
