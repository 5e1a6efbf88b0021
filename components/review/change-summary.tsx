import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { ResourceName } from '@/components/catalog/resource-name'
import { Badge } from '@/components/ui/badge'
import { Disclosure } from '@/components/ui/disclosure'
import { type Kind, splitKey } from '@/lib/model/keys'
import type { AssessedChange } from '@/lib/review/assess'
import { FieldChangeList, SettingChangeList } from './field-changes'
import { HolderTable } from './plan-tables'
import { SettingsHeading } from './settings-heading'
import { ROLLOUT_SENTENCES, VersionVerdicts } from './version-verdicts'

const SETTINGS_SHOWN_AT_ONCE = 6
/** Their settings are the terms that the approver signs. */
const READ_IN_FULL: Kind[] = ['MigrationPlan', 'Policy', 'RegistryConfig', 'Source']

/** One resource's change, for someone who reads no JSON. */
export function ChangeSummary({ change }: { change: AssessedChange }): ReactNode {
  const { key, summary, fields, settings, evolution, holders } = change
  const { kind, name } = splitKey(key)
  const { icon: Icon, label } = KIND_LOOKS[kind]
  const settingList = <SettingChangeList changes={settings} />
  return (
    <div>
      <div className="space-y-0.5 px-4 py-3 text-sm">
        <h3 className="flex gap-2 font-semibold wrap-anywhere">
          <Icon role="img" aria-label={label} className="text-muted mt-[0.1875rem] size-3.5" />
          <span className="min-w-0">
            <span className="mr-1">
              <ResourceName of={{ kind, name }} />
            </span>{' '}
            {evolution && <Badge tone="accent">Version {evolution.version}</Badge>}
          </span>
        </h3>
        <p className="text-muted wrap-anywhere">
          {summary} {evolution && ROLLOUT_SENTENCES[evolution.rollout]}
        </p>
      </div>
      {fields.length > 0 && (
        <div className="border-t">
          <FieldChangeList changes={fields} />
        </div>
      )}
      {settings.length > SETTINGS_SHOWN_AT_ONCE && !READ_IN_FULL.includes(kind) ? (
        <Disclosure isRow className="border-t" label={`${settings.length} settings`}>
          {settingList}
        </Disclosure>
      ) : (
        settings.length > 0 && (
          <div className="border-t">
            {fields.length > 0 && <SettingsHeading />}
            {settingList}
          </div>
        )
      )}
      {evolution && (
        <Disclosure isRow className="border-t" label={`Compared with earlier versions, at ${evolution.level}`}>
          <VersionVerdicts versions={evolution.versions} />
        </Disclosure>
      )}
      {holders && (
        <div className="border-t">
          <HolderTable holders={holders} />
        </div>
      )}
    </div>
  )
}
