/** Users' text as one line, with nothing left in it that Markdown or HTML would act on. */
export function markdownText(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[#+=-]|(?<=^\d+)[.)](?= )/gu, '\\$&')
}

export function markdownTable(headings: string[], rows: string[][]): string {
  const lines = [headings, headings.map(() => '---'), ...rows.map((cells) => cells.map(markdownText))]
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
