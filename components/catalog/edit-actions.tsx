import { Pencil, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { EditDetailsButton } from '@/components/guides/edit-details-button'
import { NewSourceButton } from '@/components/sources/new-source-button'
import { ButtonLink } from '@/components/ui/button'
import { keyOf, type Kind, type Named } from '@/lib/model/keys'
import { pagePath, SECTIONS, withQuery } from '@/lib/model/page-paths'
import { KIND_LOOKS } from './kinds'

const ASSIGNED_IN_BULK: Kind[] = ['Event', 'Schema', 'Channel', 'Service']

/** What an author can do from a resource's page. */
export function EditActions({ kind, name }: Named): ReactNode {
  return (
    <>
      {kind === 'Event' && <ButtonLink href={withQuery('/guides/consume', { event: name })}>Consume this</ButtonLink>}
      <EditDetailsButton kind={kind} name={name} />
      <ButtonLink href={`${pagePath(keyOf({ kind, name }))}/edit`}>
        <Pencil className="size-3.5 max-sm:hidden" />
        {kind === 'Schema' ? 'Edit' : 'Edit YAML'}
      </ButtonLink>
    </>
  )
}

/** What an author can do from the list of a kind. */
export function ListActions({ kind }: { kind: Kind }): ReactNode {
  return (
    <>
      {kind === 'Schema' && <ButtonLink href={`/${SECTIONS.RegistryConfig}`}>Registry configs</ButtonLink>}
      {ASSIGNED_IN_BULK.includes(kind) && <ButtonLink href="/guides/assign">Assign in bulk</ButtonLink>}
      {kind === 'Source' ? (
        <NewSourceButton />
      ) : (
        <ButtonLink tone="primary" href={kind === 'Event' ? '/guides/new-event' : `/new/${SECTIONS[kind]}`}>
          <Plus />
          New {KIND_LOOKS[kind].label.toLowerCase()}
        </ButtonLink>
      )}
    </>
  )
}
