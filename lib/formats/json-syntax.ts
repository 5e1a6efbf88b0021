import { printParseErrorCode, visit } from 'jsonc-parser'
import { LIMITS } from '@/lib/model/limits'

export interface SyntaxFault {
  message: string
  offset: number
  length: number
}

const CAUSES: Record<string, string> = {
  InvalidNumberFormat: 'This number is malformed.',
  PropertyNameExpected: 'A property name in double quotes is expected here.',
  ValueExpected: 'A value is expected here.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing "}" is missing.',
  CloseBracketExpected: 'A closing "]" is missing.',
  EndOfFileExpected: 'There is more text after the end of the JSON value.',
  InvalidCommentToken: 'JSON does not allow comments.',
  UnexpectedEndOfComment: 'JSON does not allow comments.',
  UnexpectedEndOfString: 'This string has no closing quote.',
  UnexpectedEndOfNumber: 'This number is incomplete.',
  InvalidUnicode: 'This string has a malformed \\u escape.',
  InvalidEscapeCharacter: 'This string has an unknown escape. Write a backslash as \\\\.',
  InvalidCharacter: 'This string holds a tab or another control character, which must be escaped.',
}

function causeOf(code: string, text: string, offset: number, length: number): string {
  const token = text.slice(offset, offset + Math.min(length, 30))
  if (/^[\]}]/.test(token) && text.slice(0, offset).trimEnd().endsWith(',')) {
    return `JSON does not allow a comma before "${token}".`
  }
  if (/^['‘’“”]/.test(token)) return 'JSON strings take straight double quotes.'
  if (token.includes('\0') || token.includes('\uFFFD')) return 'The text is not UTF-8. Save the file as UTF-8.'
  if (/^\s/.test(token)) return 'This is a special space, such as a no-break space, which JSON does not allow.'
  return CAUSES[code] ?? `${JSON.stringify(token)} is not JSON. Names and strings take double quotes.`
}

/** The first place where the text stops being JSON, or nests too deeply. */
export function findSyntaxFault(text: string): SyntaxFault {
  let fault: SyntaxFault = { message: 'The text is not JSON.', offset: 0, length: 0 }
  let depth = 0
  // The visitor has no other way to stop, and recurses as deeply as the text nests.
  const stop = (found: SyntaxFault): never => {
    fault = found
    throw fault
  }
  const enter = (offset: number, length: number): void => {
    if (++depth > LIMITS.nesting) stop({ message: `Nesting is limited to ${LIMITS.nesting} levels.`, offset, length })
  }
  const leave = (): void => void depth--
  try {
    visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onError: (code, offset, length) =>
          stop({ message: causeOf(printParseErrorCode(code), text, offset, length), offset, length }),
      },
      { disallowComments: true },
    )
  } catch (thrown) {
    if (thrown !== fault) throw thrown
  }
  return fault
}
