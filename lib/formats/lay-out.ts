import { format } from 'jsonc-parser'

const LONGEST = 200_000

/** For showing a JSON schema that a serializer wrote on one line. Only white space changes, and any other text stays. */
export function laidOut(text: string): string {
  if (text.length > LONGEST || !/^\s*[{[][^\n]*\n?$/.test(text)) return text
  let [result, end] = ['', 0]
  for (const { offset, length, content } of format(text, undefined, { insertSpaces: true, tabSize: 2 })) {
    result += text.slice(end, offset) + content
    end = offset + length
  }
  return result + text.slice(end)
}
