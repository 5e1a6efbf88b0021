// The entry of the bundle that holds Monaco. Pages import only types from this folder.

import './features'
import './widgets.css'
import { editor, languages } from 'monaco-editor/editor'
import { offerQuickFixes } from './code-document'
import { registerSchemaLanguages } from './schema-languages'
import { followPortalTheme } from './theme'

export { CodeDocument } from './code-document'
export { openView } from './view'
export { adviseOnYaml } from './yaml-language'

self.MonacoEnvironment = { getWorker: () => new Worker('/workers/monaco-worker.js', { type: 'module' }) }
// Where browser extensions and test drivers look for it.
Object.assign(self, { monaco: { editor, languages } })

followPortalTheme()
registerSchemaLanguages()
offerQuickFixes()
