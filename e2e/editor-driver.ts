import { expect, type Locator, type Page } from '@playwright/test'
import { findNodeAtLocation, parseTree } from 'jsonc-parser'
import type * as Monaco from 'monaco-editor'

declare const monaco: typeof Monaco

export function verdictOf(page: Page): Locator {
  return page.getByRole('status', { name: 'Verdict' })
}

/** Waits for the open tab's editor, and puts the keyboard in it. */
export async function focusEditor(page: Page): Promise<void> {
  await page.getByRole('textbox', { name: /^Your draft/ }).focus()
}

/** Empty while the editor is being replaced, so that a test can poll it. */
export async function editorText(page: Page): Promise<string> {
  await focusEditor(page)
  return page.evaluate(
    () =>
      monaco.editor
        .getEditors()
        .find((editor) => editor.hasTextFocus())
        ?.getValue() ?? '',
  )
}

/** Selects from one offset to another, as a click or a drag would. */
export async function select(page: Page, start: number, end = start): Promise<void> {
  await focusEditor(page)
  await page.evaluate(
    ({ start, end }) => {
      const editor = monaco.editor.getEditors().find((candidate) => candidate.hasTextFocus())!
      const model = editor.getModel()!
      const [from, to] = [model.getPositionAt(start), model.getPositionAt(end)]
      editor.setSelection({
        startLineNumber: from.lineNumber,
        startColumn: from.column,
        endLineNumber: to.lineNumber,
        endColumn: to.column,
      })
      editor.revealPositionInCenter(from, 1)
    },
    { start, end },
  )
}

/** Selects the first place where the text says `old`, and types over it. */
export async function typeOver(page: Page, old: string, typed: string): Promise<void> {
  const start = (await editorText(page)).indexOf(old)
  expect(start, `the editor holds ${old}`).toBeGreaterThanOrEqual(0)
  await select(page, start, start + old.length)
  await page.keyboard.press('Delete')
  await page.keyboard.type(typed)
}

/** Types a field, key by key, after the last one of the record. */
export async function addAvroField(page: Page, field: string | object): Promise<void> {
  const root = parseTree(await editorText(page))!
  const records = root.type === 'array' ? root.children! : [root]
  const fields = records.map((record) => findNodeAtLocation(record, ['fields'])).findLast(Boolean)!
  const last = fields.children!.at(-1)
  await select(page, last ? last.offset + last.length : fields.offset + 1)
  await page.keyboard.type(`${last ? ',' : ''}\n${typeof field === 'string' ? field : JSON.stringify(field)}`)
}

/** Selects everything and pastes, since typed lines would be indented a second time. */
export async function replaceText(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await focusEditor(page)
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text)
  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.press('ControlOrMeta+V')
  await expect.poll(() => editorText(page)).toBe(text)
}
