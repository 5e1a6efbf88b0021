import type { HitListRow } from '@/lib/model/kinds/hit-list'
import { oneOf } from '@/lib/model/prose'
import { readTable, withoutFence } from './table'
import { Unusable } from './unusable'

const COLUMNS = {
  id: ['id', 'channel', 'endpoint', 'operation', 'topic', 'feed', 'path', 'name'],
  url: ['url', 'address', 'link'],
  transport: ['transport', 'protocol'],
  tag: ['tag', 'group', 'category'],
  summary: ['summary', 'description', 'notes'],
  updateRate: ['updaterate', 'rate', 'frequency', 'interval'],
}
const TRANSPORTS: [HitListRow['transport'], RegExp][] = [
  ['mqtt', /^mqtts?\b/i],
  ['websocket', /^(wss?|web ?sockets?)\b/i],
  ['file', /^(file|s?ftp)\b|\.(csv|zip|gz|txt)$/i],
  ['rest', /^(rest|https?|get|post)\b|^\//i],
  ['other', /^(other|kafka|amqps?|nats)\b/i],
]
const LINES_ABOVE_HEADER = 10

const headingOf = (cell: string): string => cell.toLowerCase().replace(/[^a-z]/g, '')
export const transportOf = (text: string): HitListRow['transport'] | undefined =>
  TRANSPORTS.find(([, sign]) => sign.test(text))?.[0]

function rowOf({ id, url, transport, ...described }: Partial<Record<keyof typeof COLUMNS, string>>): HitListRow {
  const name = id ?? url
  if (!name)
    throw new Unusable(`The row "${Object.values(described).find(Boolean) ?? transport}" has no id and no address.`)
  const stated = transport && transportOf(transport)
  if (transport && !stated)
    throw new Unusable(`${name} has the transport "${transport}". Write ${oneOf(TRANSPORTS.map(([known]) => known))}.`)
  const address = url ?? /\b[a-z]+:\/\/\S+/i.exec(name)?.[0]
  const implied = transportOf(address ?? name) ?? (/\/[+#](\/|$)/.test(name) ? 'mqtt' : 'rest')
  return { id: name, transport: stated || implied, url: address, ...described }
}

/** A table with a header that names its columns, or else one channel a line. */
export function listRows(text: string): HitListRow[] {
  const table = readTable(text)
  const naming = [...COLUMNS.id, ...COLUMNS.url]
  const start = table
    .slice(0, LINES_ABOVE_HEADER)
    .findIndex((cells) => cells.some((cell) => naming.includes(headingOf(cell))))
  if (start < 0) {
    const isTabular = table.length > 1 && table.filter((cells) => cells.length > 1).length >= table.length - 1
    if (isTabular && !table.every(([first = '']) => first.includes('://')))
      throw new Unusable(`The table has no header. Name its columns: ${Object.keys(COLUMNS).join(', ')}.`)
    const lines = withoutFence(text)
      .split(/[\r\n]+/)
      .map((line) => line.trim().replace(/^([-*•]|\d+[.)])\s+/, ''))
    return lines.filter((line) => line && !line.startsWith('# ')).map((id) => rowOf({ id }))
  }

  const header = (table[start] ?? []).map(headingOf)
  const positions = Object.entries(COLUMNS).map(
    ([column, names]) => [column, names.map((name) => header.indexOf(name)).find((at) => at >= 0) ?? -1] as const,
  )
  // A Markdown table has a line of dashes, and tables that were joined repeat their header.
  const isRow = (cells: string[]): boolean =>
    cells.some((cell) => !/^[-:]*$/.test(cell)) && cells.map(headingOf).join() !== header.join()
  return table
    .slice(start + 1)
    .filter(isRow)
    .map((cells) =>
      rowOf(
        Object.fromEntries(
          positions.map(([column, at]) => [column, cells[at]?.replace(/^'(?=[=+\-@])/, '') || undefined]),
        ),
      ),
    )
}
