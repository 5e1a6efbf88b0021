import type { ReactNode } from 'react'
import { Field } from '@/components/ui/form'
import { NameInput } from '@/components/ui/name-controls'

export function OwnerField({ teams, chosen, hint }: { teams: string[]; chosen?: string; hint: string }): ReactNode {
  return (
    <Field label="Owning team" hint={hint}>
      <NameInput name="owner" names={teams} defaultValue={chosen ?? (teams.length === 1 ? teams[0] : '')} />
    </Field>
  )
}
