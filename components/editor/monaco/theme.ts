import { editor } from 'monaco-editor/editor'

/** One of the portal's colours as it is now, in the hex that Monaco wants. */
function colourOf(name: string): string {
  const probe = document.body.appendChild(document.createElement('span'))
  probe.style.color = `var(--color-${name})`
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? []
  probe.remove()
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`
}

const TOKENS = {
  ink: ['', 'delimiter', 'identifier', 'operators'],
  accent: ['key', 'type', 'keyword', 'string.key.json'],
  good: ['string', 'string.yaml', 'string.value.json'],
  warn: [
    'number',
    'number.date',
    'number.float',
    'number.hex',
    'keyword.json',
    'keyword.yaml',
    'constant',
    'annotation',
  ],
  muted: ['comment'],
}

const SURFACES = {
  page: ['editor.background', 'editorGutter.background'],
  raised: [
    'menu.background',
    'editorActionList.background',
    'editorWidget.background',
    'editorHoverWidget.background',
    'editorSuggestWidget.background',
  ],
  subtle: ['editor.lineHighlightBackground', 'editorHoverWidget.statusBarBackground'],
  line: ['diffEditor.border', 'diffEditor.diagonalFill', 'editorIndentGuide.background1'],
  control: ['menu.border', 'editorWidget.border', 'editorHoverWidget.border', 'editorSuggestWidget.border'],
  ink: [
    'editor.foreground',
    'menu.foreground',
    'menu.selectionForeground',
    'list.activeSelectionForeground',
    'editorSuggestWidget.selectedForeground',
    'editorSuggestWidget.selectedIconForeground',
    'editorActionList.focusForeground',
    'editorLineNumber.activeForeground',
    'editorWidget.foreground',
  ],
  muted: [
    'editorLineNumber.foreground',
    'editorLineNumber.dimmedForeground',
    ...[1, 2, 3].map((depth) => `editorBracketHighlight.foreground${depth}`),
  ],
  accent: [
    'focusBorder',
    'editorSuggestWidget.highlightForeground',
    'editorSuggestWidget.focusHighlightForeground',
    'textLink.foreground',
    'editorCursor.foreground',
    'editorInfo.foreground',
  ],
  'accent-soft': [
    'list.activeSelectionBackground',
    'list.hoverBackground',
    'editorSuggestWidget.selectedBackground',
    'editorActionList.focusBackground',
    'menu.selectionBackground',
  ],
  bad: ['editorError.foreground'],
  warn: ['editorWarning.foreground'],
  'good-soft': ['diffEditor.insertedLineBackground'],
  'bad-soft': ['diffEditor.removedLineBackground'],
}

function applyTheme(): void {
  const each = (uses: Record<string, string[]>): [string, string][] =>
    Object.entries(uses).flatMap(([colour, names]) => names.map((name): [string, string] => [name, colourOf(colour)]))
  const isDark = colourOf('page') < colourOf('ink')
  editor.defineTheme('portal', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: each(TOKENS).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      ...Object.fromEntries(each(SURFACES)),
      'diffEditor.insertedTextBackground': `${colourOf('good')}18`,
      'diffEditor.removedTextBackground': `${colourOf('bad')}18`,
      'scrollbar.shadow': '#00000000',
    },
  })
  editor.setTheme('portal')
}

export function followPortalTheme(): void {
  applyTheme()
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', applyTheme)
  new MutationObserver(applyTheme).observe(document.documentElement, { attributeFilter: ['data-theme'] })
}
