import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { KIND_LOOKS } from '@/components/catalog/kinds'
import { EditorScreen } from '@/components/editor/editor-screen'
import { queryOf } from '@/lib/client/page-api'
import { namedBy, type RouteProps } from '../../[section]/route-params'

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: `New ${KIND_LOOKS[(await namedBy(params)).kind].label.toLowerCase()}` }
}

export default async function NewPage({ params, searchParams }: RouteProps): Promise<ReactNode> {
  return <EditorScreen kind={(await namedBy(params)).kind} query={await queryOf(searchParams)} />
}
