import { ArrowRight, Minus, Pencil, Plus, TextCursorInput } from 'lucide-react'
import type { ReactNode } from 'react'
import { TagBadges } from '@/components/catalog/tag-badges'
import { TONE_CLASSES } from '@/components/ui/badge'
import { describeFieldChange } from '@/lib/formats/describe-field-change'
import type { FieldChange } from '@/lib/formats/field-changes'
import { counted } from '@/lib/model/prose'
import type { SettingChange } from '@/lib/review/summary'

const MOST_SHOWN = 200
const MARKS = {
  added: [Plus, TONE_CLASSES.good],
  removed: [Minus, TONE_CLASSES.bad],
  renamed: [TextCursorInput, TONE_CLASSES.warn],
  changed: [Pencil, TONE_CLASSES.warn],
} as const

function ChangeRow({
  kind,
  path,
  children,
}: {
  kind: FieldChange['kind']
  path: string
  children: ReactNode
}): ReactNode {
  const [Icon, tone] = MARKS[kind]
  return (
    <li className="flex gap-2.5 px-4 py-2 text-sm wrap-anywhere">
      <span role="img" aria-label={kind} className={`grid size-5 shrink-0 place-items-center rounded ${tone}`}>
        <Icon className="size-3" />
      </span>
      <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3 gap-y-0.5">
        <span className="font-mono text-xs font-semibold">{path}</span>
        {children}
      </div>
    </li>
  )
}

function Rest({ count }: { count: number }): ReactNode {
  return (
    count > MOST_SHOWN && (
      <li className="text-muted px-4 py-2 text-sm">And {counted(count - MOST_SHOWN, 'more change')}.</li>
    )
  )
}

export function FieldChangeList({ changes }: { changes: readonly FieldChange[] }): ReactNode {
  return (
    <ul aria-label="Field changes" className="divide-y">
      {changes.slice(0, MOST_SHOWN).map((change, index) => {
        const field = change.after ?? change.before
        const isWhole = change.kind === 'added' || change.kind === 'removed'
        const traits = [
          field.required ? 'required' : 'optional',
          field.nullable && 'nullable',
          field.default !== undefined && `default ${JSON.stringify(field.default)}`,
          field.unit,
        ]
        return (
          <ChangeRow key={index} kind={change.kind} path={change.path}>
            <span className="text-accent font-mono text-xs">{field.type}</span>
            {isWhole && <span className="text-muted text-xs">{traits.filter(Boolean).join(', ')}</span>}
            <TagBadges tags={field.tags} />
            {!isWhole && <p className="w-full">{describeFieldChange(change)}</p>}
            {(isWhole || change.aspects.includes('description')) && field.description && (
              <p className="text-muted w-full">{field.description}</p>
            )}
          </ChangeRow>
        )
      })}
      <Rest count={changes.length} />
    </ul>
  )
}

function shown(value: unknown): string {
  return Array.isArray(value)
    ? value.map(shown).join(', ').replaceAll('., ', '. ')
    : typeof value === 'string'
      ? value
      : JSON.stringify(value)
}

export function SettingChangeList({ changes }: { changes: readonly SettingChange[] }): ReactNode {
  return (
    <ul aria-label="Setting changes" className="divide-y">
      {changes.slice(0, MOST_SHOWN).map(({ path, before, after }) => (
        <ChangeRow
          key={path}
          path={path}
          kind={before === undefined ? 'added' : after === undefined ? 'removed' : 'changed'}
        >
          {before !== undefined && <del className="text-muted">{shown(before)}</del>}
          {before !== undefined && after !== undefined && (
            <ArrowRight role="img" aria-label="becomes" className="text-muted -mx-1.5 size-3 self-center" />
          )}
          {after !== undefined && <ins className="no-underline">{shown(after)}</ins>}
        </ChangeRow>
      ))}
      <Rest count={changes.length} />
    </ul>
  )
}
