import { marked } from 'marked'

/** Makes the renderer's Markdown that of the portal: HTML in the text stays text, and no image is fetched. */
export function keepMarkdownPlain(): void {
  marked.use({
    // A description's headings would otherwise take ids that the page uses.
    headerIds: false,
    tokenizer: { html: () => undefined as never, tag: () => undefined as never },
    renderer: { image: (_address, _title, escapedAlt) => escapedAlt },
  })
}
