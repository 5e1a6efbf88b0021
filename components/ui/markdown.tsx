import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import ReactMarkdown from 'react-markdown'

const MARKUP = /[`*_[\]#>\n\\&<]|^[-+\d]/

/** HTML in the text stays text, and no image is fetched from anywhere. */
export function Markdown({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <div className={clsx('markdown', className)}>
      {MARKUP.test(text) ? <ReactMarkdown components={{ img: ({ alt }) => alt }}>{text}</ReactMarkdown> : <p>{text}</p>}
    </div>
  )
}
