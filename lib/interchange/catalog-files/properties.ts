import type { TextPosition } from '@/lib/model/finding'

export interface Setting extends TextPosition {
  value: string | number | boolean
}

const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' }

function unescape(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|.)/g, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape),
  )
}

/** Types a value as YAML would, so that moving a setting between `config` and a file changes nothing. */
function typed(text: string): Setting['value'] {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text
}

function isContinued(line: string): boolean {
  let backslashes = 0
  while (line.at(-1 - backslashes) === '\\') backslashes += 1
  return backslashes % 2 === 1
}

function endOfKey(entry: string): number {
  let end = 0
  while (end < entry.length && !'=: \t\f'.includes(entry.charAt(end))) end += entry[end] === '\\' ? 2 : 1
  return end
}

/** Reads the format of `java.util.Properties`, and trims values as Kafka's clients do. A later setting wins. */
export function readProperties(text: string): Map<string, Setting> {
  const settings = new Map<string, Setting>()
  const lines = text.split(/\r\n|\r|\n/).entries()
  for (const [index, first] of lines) {
    let line = first.trimStart()
    if (line === '' || /^[#!]/.test(line)) continue
    const place = { line: index + 1, column: first.length - line.length + 1 }
    let entry = ''
    while (isContinued(line)) {
      entry += line.slice(0, -1)
      line = lines.next().value?.[1].trimStart() ?? ''
    }
    entry += line
    const end = endOfKey(entry)
    const value = unescape(entry.slice(end).replace(/^[ \t\f]*[=:]?/, '')).trim()
    settings.set(unescape(entry.slice(0, end)), { value: typed(value), ...place })
  }
  return settings
}
