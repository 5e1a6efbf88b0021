import { EXTENSION_OF, isEnabled } from '@/lib/formats/json-structure/extensions'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

export const extensionEnabled = defineRule({
  id: 'structure/extension-enabled',
  requires: "An extension's keywords are used only where it is enabled.",
  why: 'Other tools then ignore them, so a unit or a bound silently does nothing.',
  *check(scope) {
    for (const { schema, document, nodes } of structuresOf(scope)) {
      const checked = new Set<string>()
      for (const { node, pointer } of nodes) {
        for (const keyword of Object.keys(node)) {
          // For binary values, the content keywords belong to the core.
          const extension =
            keyword.startsWith('content') && node.type === 'binary' ? undefined : EXTENSION_OF.get(keyword)
          if (!extension || checked.has(extension)) continue
          checked.add(extension)
          if (isEnabled(extension, document.top.node)) continue
          const message = `${schema.name} uses "${keyword}" without enabling its extension.`
          yield {
            at: inSchemaText(schema, `${pointer}/${keyword}`),
            about: extension,
            message,
            fix: `Add "JSONStructure${extension}" to "$uses".`,
          }
        }
      }
    }
  },
})
