import Papa from 'papaparse'
import { Unusable } from './unusable'

const SEPARATORS = [',', ';', '\t', '|']

/** Text that was copied from a page may bring its Markdown fence. */
export const withoutFence = (text: string): string => text.replace(/^```\w*$/gm, '')

/** The trimmed cells of the lines that are not empty, under whichever separator splits most lines alike. */
export function readTable(text: string): string[][] {
  const lines = withoutFence(text)
    .replace(/^\uFEFF?"?sep=."?\r?\n/i, '')
    .replace(/\r\n?/g, '\n')
  const parse = (delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(lines, { delimiter, preview, skipEmptyLines: 'greedy', transform: (cell) => cell.trim() })
  const scores = SEPARATORS.map((delimiter) => {
    const widths = parse(delimiter, 50).data.map((cells) => cells.length)
    const linesAlike = Math.max(
      0,
      ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)),
    )
    return { delimiter, score: linesAlike + Math.max(...widths) / 1000 }
  })
  const { data, errors } = parse(scores.reduce((best, next) => (next.score > best.score ? next : best)).delimiter)
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes')
  if (!unclosed) return data
  throw new Unusable(`Line ${lines.slice(0, unclosed.index).split('\n').length}: A quotation mark is never closed.`)
}
