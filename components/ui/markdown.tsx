import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'

const MARKUP = /[`*_[\]#>\n\\&<~]|^[-+\d]|:\/\//

const COMPONENTS: Components = {
  img: ({ alt }) => alt,
  // The page has its own first heading, and a task's box is no control.
  h1: 'h2',
  input: ({ checked }) => (checked ? '☑' : '☐'),
  table: ({ children }) => (
    <div role="group" aria-label="Table" tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
}

/** HTML in the text stays text, and no image is fetched from anywhere. */
export function Markdown({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <div className={clsx('markdown', className)}>
      {MARKUP.test(text) ? (
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
          {text}
        </ReactMarkdown>
      ) : (
        <p>{text}</p>
      )}
    </div>
  )
}
