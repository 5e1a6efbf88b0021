/** `orderId`, `order_id` and `order-id` are one name. */
export function squashed(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

/** Scripts that put no space between words. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]{1,500}/gu
const segmenter = new Intl.Segmenter('und', { granularity: 'word' })

export function wordsOf(text: string): string[] {
  // Most of what is indexed is plain words of prose.
  if (/^[a-z]+$/.test(text)) return [text]
  return text
    .replace(UNSPACED, (run) => ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(' ')} `)
    .replace(/(\p{Ll}|\p{N})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
}

export function namesIn(text: string): string[] {
  return text.split(/[\s./]+/)
}

/** Each word, and each name as a whole. */
export function termsOf(text: string): string[] {
  return namesIn(text).flatMap((name) => {
    const words = wordsOf(name)
    return words.length > 1 ? [...words, squashed(name)] : words
  })
}
