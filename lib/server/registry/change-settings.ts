import type { Catalog } from '@/lib/model/catalog'
import { digestOf, isSame } from '@/lib/model/digest'
import { type Edit, editOf, effectiveEdits } from '@/lib/model/edit'
import { isBlocking } from '@/lib/model/finding'
import { inheritedSetting, levelOf } from '@/lib/model/registry-config'
import type { Mode } from '@/lib/model/schema-terms'
import { GLOBAL_SCOPE, isScope } from '@/lib/model/subjects'
import { type Call, demand } from '../use-case'
import { toldInBrief } from './compatibility'
import { configEdits, type Settings } from './config-edits'
import { RegistryError } from './errors'
import { checkWritable, modeOf } from './modes'
import { writeUnderReview } from './reviewed-write'
import { checkName, inDevelopment, matchesPrefix, subjectVersions } from './subjects'

export type Config = Pick<Settings, 'compatibility' | 'normalize' | 'alias'>

/** Any write but a registration. In development it is published at once. */
export async function changeSubject(
  call: Call,
  name: string,
  title: string,
  plan: (catalog: Catalog) => Edit[],
): Promise<void> {
  demand('propose', call)
  checkName(name, { allowScope: true })
  await writeUnderReview(call, async (catalog) => {
    const edits = plan(catalog)
    const { findings, signOffs } = await call.engine.run('assess', { edits, now: new Date() })
    const blocking = findings.filter(isBlocking)
    // No approval could ever clear it, so a proposal would only be noise.
    const hopeless = blocking.filter(({ rule }) => rule === 'evolution/level')
    if (hopeless.length > 0) throw new RegistryError('invalidConfig', toldInBrief(hopeless).join(' '))
    const isFree = inDevelopment(catalog, name) && blocking.length === 0 && signOffs.length === 0
    return { edits, title, key: digestOf({ name, title }), grounds: isFree ? 'exempt' : undefined }
  })
}

/** What is stated for the name itself. A live subject's level is its schema's. */
export function ownConfig(catalog: Catalog, name: string): Config {
  const { compatibility, normalize, alias } = catalog.get('RegistryConfig', name) ?? {}
  return { compatibility: catalog.get('Schema', name)?.compatibility ?? compatibility, normalize, alias }
}

export function effectiveConfig(catalog: Catalog, name: string): Config {
  const { compatibility, alias } = ownConfig(catalog, name)
  const normalize = inheritedSetting(catalog, name, 'normalize')
  return { compatibility: levelOf(catalog, { name, compatibility }), normalize, alias }
}

function editsOfConfig(catalog: Catalog, name: string, config: Config): Edit[] {
  checkWritable(catalog, name)
  const schema = catalog.get('Schema', name)
  if (!schema || !('compatibility' in config)) return configEdits(catalog, name, config)
  return [
    ...effectiveEdits(catalog, [editOf({ ...schema, compatibility: config.compatibility })]),
    ...configEdits(catalog, name, { ...config, compatibility: undefined }),
  ]
}

function titleOf(name: string): string {
  return name === GLOBAL_SCOPE ? 'the registry' : name
}

/** Some clients restate the level on every start. In production, what already holds is not put to review. */
export async function setConfig(call: Call, name: string, config: Config): Promise<void> {
  const holds = (catalog: Catalog): boolean => {
    const { normalize = false, ...rest } = effectiveConfig(catalog, name)
    return isSame({ normalize, ...rest }, { normalize, ...rest, ...config })
  }
  const settings = Object.entries(config).map(([key, value]) => `${key} to ${value ?? 'none'}`)
  await changeSubject(call, name, `Set ${settings.join(', ')} for ${titleOf(name)}`, (catalog) =>
    !inDevelopment(catalog, name) && holds(catalog) ? [] : editsOfConfig(catalog, name, config),
  )
}

export async function clearConfig(call: Call, name: string): Promise<void> {
  await changeSubject(call, name, `Clear the config of ${titleOf(name)}`, (catalog) =>
    editsOfConfig(catalog, name, { compatibility: undefined, normalize: undefined, alias: undefined }),
  )
}

export async function setMode(call: Call, name: string, mode: Mode | undefined, isForced = false): Promise<void> {
  const title = mode ? `Set the mode of ${titleOf(name)} to ${mode}` : `Clear the mode of ${titleOf(name)}`
  await changeSubject(call, name, title, (catalog) => {
    const isSo = modeOf(catalog, name) === mode
    if (isSo && !inDevelopment(catalog, name)) return []
    if (mode !== 'IMPORT' || isSo || isForced) return configEdits(catalog, name, { mode })

    const prefix = name === GLOBAL_SCOPE ? ':*:' : name
    const covered = isScope(name) ? call.registryIndex.subjects.filter((own) => matchesPrefix(own, prefix)) : [name]
    if (covered.some((subject) => catalog.get('Schema', subject)))
      throw new RegistryError('notPermitted', `Cannot import, since ${titleOf(name)} holds schemas. Add ?force=true.`)
    const purging = (subject: string): Settings =>
      subjectVersions(catalog, subject, true).length > 0
        ? { purgedVersions: catalog.historyOf(subject).map(({ version }) => version) }
        : {}
    const others = covered.filter((subject) => subject !== name)
    return [
      ...configEdits(catalog, name, { ...purging(name), mode }),
      ...others.flatMap((subject) => configEdits(catalog, subject, purging(subject))),
    ]
  })
}
