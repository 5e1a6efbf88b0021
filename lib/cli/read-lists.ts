// A ledger or an export may be longer than a string can be. This only finds where to cut it, and JSON.parse reads every
// character, so what is verified is exactly what any other program reads from the file.

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = Array.from('"\\[]{}', (mark) => mark.charCodeAt(0))

/** Reads a JSON object, and hands the lists that are named to `take`, some objects at a time. They are empty in the result. */
export async function readLists(
  bytes: AsyncIterable<Uint8Array>,
  names: readonly string[],
  take: (name: string, items: unknown[]) => void,
): Promise<unknown> {
  const decoder = new TextDecoder()
  const unread = new Set(names)
  let [outline, unparsed, depth, isInString, isEscaped] = ['', '', 0, false, false]
  let list: { name: string; isBegun: boolean } | undefined

  function parseItems(open: NonNullable<typeof list>, text: string): void {
    // What follows a cut begins with a comma.
    const items = JSON.parse(`[${open.isBegun ? 0 : ''}${unparsed}${text}]`) as unknown[]
    take(open.name, open.isBegun ? items.slice(1) : items)
    open.isBegun = true
    unparsed = ''
  }

  for await (const chunk of bytes) {
    const text = decoder.decode(chunk, { stream: true })
    let [from, cut] = [0, 0]
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (isInString) {
        if (isEscaped) isEscaped = false
        else if (code === BACKSLASH) isEscaped = true
        else if (code === QUOTE) isInString = false
      } else if (code === QUOTE) isInString = true
      else if (code === OPEN || code === OPEN_LIST) {
        if (++depth !== 2 || code === OPEN) continue
        outline += text.slice(from, (from = at + 1))
        const name = /[{,]\s*"(\w+)"\s*:\s*\[$/.exec(outline.slice(-200))?.[1] ?? ''
        if (unread.delete(name)) list = { name, isBegun: false }
        else if (names.includes(name)) throw new SyntaxError(`It has "${name}" twice.`)
      } else if (code === CLOSE || code === CLOSE_LIST) {
        if (--depth === 2) cut = at + 1
        if (depth !== 1 || !list) continue
        parseItems(list, text.slice(from, (from = at)))
        list = undefined
      }
    }
    if (list && cut > from) parseItems(list, text.slice(from, (from = cut)))
    if (list) unparsed += text.slice(from)
    else outline += text.slice(from)
  }
  if (depth > 0) throw new SyntaxError('It is cut short.')
  return JSON.parse(outline + decoder.decode())
}
