import type { Output } from '@/lib/client/api-client'

export type Proposal = Output<'GET /proposals/:id'>
export type Comment = Proposal['comments'][number]
export type Anchor = NonNullable<Comment['anchor']>

export function isOpen({ status }: Pick<Proposal, 'status'>): boolean {
  return status !== 'published' && status !== 'withdrawn'
}

export function nameIn({ names }: Proposal, userId: string | undefined): string {
  return names[userId ?? ''] ?? 'Someone'
}
