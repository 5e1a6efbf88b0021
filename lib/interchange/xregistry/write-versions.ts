import type { JsonObject } from '@/lib/model/json'
import type { SchemaBinding } from '@/lib/model/kinds/xregistry-origin'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { parseExact, setAt, valueAt } from './exact-json'
import type { SchemaEntry } from './manifest'
import { versionsOf } from './schema-versions'
import { formatLabel, formatNamed, HELD_AS_STRING } from './vocabulary'

function contentOf({ format, text }: SchemaVersion, asString: boolean): JsonObject[string] {
  return (asString || format === 'protobuf' ? undefined : parseExact(text)) ?? text
}

/**
 * Puts a schema's texts into its entry. `bound` pairs the manifest's version ids with the catalog's numbers, the
 * default last. Each version that was published after that one is added, and the newest becomes the default.
 */
export function writeVersions(
  entry: SchemaEntry,
  bound: SchemaBinding['versions'],
  history: readonly SchemaVersion[],
): void {
  const latest = history.at(-1)
  if (!latest) return
  const { body } = entry
  const numbers = new Map(bound)
  const [defaultId, defaultNumber = 0] = bound.at(-1) ?? []
  let usual = { asString: false, label: body.format }
  for (const { id, body: version, attribute, formatLabel: label } of versionsOf(entry)) {
    if (!numbers.has(id)) continue
    const held = history.find((candidate) => candidate.version === numbers.get(id))
    // With no `versions` there is room for only the latest text.
    const shown = id === defaultId ? (id !== '' && held) || latest : held === latest ? undefined : held
    usual = { asString: version[attribute] === HELD_AS_STRING, label }
    if (!shown) setAt(body, ['versions', id], undefined)
    else version[attribute] = contentOf(shown, usual.asString)
    if (shown && label !== undefined && formatNamed(label) !== shown.format) {
      version[entry.isInline ? 'dataschemaformat' : 'format'] = formatLabel(shown)
    }
  }
  if (defaultId === '') return

  const isDated = valueAt(body, ['versions', defaultId ?? '', 'createdat']) !== undefined
  for (const [index, version] of history.entries()) {
    if (version.version <= defaultNumber) continue
    let id = version.version
    while (valueAt(body, ['versions', String(id)]) !== undefined) id += 1
    const format =
      formatNamed(usual.label) === version.format && !version.draft ? (usual.label as string) : formatLabel(version)
    const createdat = isDated ? history[index - 1]?.supersededAt : undefined
    const added = { format, ...(createdat && { createdat }), schema: contentOf(version, usual.asString) }
    setAt(body, ['versions', String(id)], added)
    setAt(
      body,
      valueAt(body, ['meta', 'defaultversionid']) ? ['meta', 'defaultversionid'] : ['defaultversionid'],
      String(id),
    )
    if (formatNamed(body.format) !== version.format) body.format = format
  }
}
