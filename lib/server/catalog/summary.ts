const READ_LENGTH = 1000
const SUMMARY_LENGTH = 200
const FENCED = /^ {0,3}(```|~~~)[^]*?(^ {0,3}\1|$(?![^]))/gm
const HEADING = /^ {0,3}#{1,6}[ \t]+(.*)$/gm
const LINK = /!?\[([^[\]]*)\]\([^()]*\)/g
// Marks within a word, as in order_id or 2*3, are no emphasis.
const EMPHASIS = /`([^`]+)`|(?<![\p{L}\p{N}])(\*\*|\*|_|~~)(?![\s_])(.+?)(?<![\s_])\2(?![\p{L}\p{N}_])/gu

/** The first prose of a Markdown text, or else its first heading, as one plain line for a list. */
export function summaryOf(markdown: string | undefined): string | undefined {
  const text = markdown?.slice(0, READ_LENGTH).replace(FENCED, '') ?? ''
  const paragraphs = text.replace(HEADING, '').split(/\n\s*\n/)
  const first = paragraphs.find((paragraph) => /^\s*[^\s|]/.test(paragraph)) ?? [...text.matchAll(HEADING)][0]?.[1]
  return first
    ?.replace(/^[ \t]*(>|[-*+] )/gm, '')
    .replace(/\s+/g, ' ')
    .replace(LINK, '$1')
    .replace(EMPHASIS, '$1$3')
    .trim()
    .slice(0, SUMMARY_LENGTH)
}
