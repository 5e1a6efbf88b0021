import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { titleOf } from '@/components/catalog/resource-name'
import { EditorScreen } from '@/components/editor/editor-screen'
import { queryOf } from '@/lib/client/page-api'
import { namedBy, type RouteProps } from '../../route-params'

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: `Edit ${titleOf(await namedBy(params))}` }
}

export default async function EditPage({ params, searchParams }: RouteProps): Promise<ReactNode> {
  return <EditorScreen {...await namedBy(params)} query={await queryOf(searchParams)} />
}
