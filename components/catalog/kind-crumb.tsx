import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import type { Kind } from '@/lib/model/keys'
import { SECTIONS } from '@/lib/model/page-paths'
import { KIND_LOOKS } from './kinds'

export function KindCrumb({ kind }: { kind: Kind }): ReactNode {
  const { icon: Icon, plural } = KIND_LOOKS[kind]
  return (
    <>
      <Icon className="size-3.5" />
      <Link href={`/${SECTIONS[kind]}`} className="hover:text-ink mr-1 hover:underline">
        {plural}
      </Link>
    </>
  )
}
