import { Bell } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { MarkRead } from '@/components/shell/mark-read'
import { Badge } from '@/components/ui/badge'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { Page } from '@/components/ui/page'
import { Panel } from '@/components/ui/panel'
import { Time } from '@/components/ui/time'
import { load } from '@/lib/client/page-api'

export const metadata: Metadata = { title: 'Notifications' }

export default async function NotificationsPage(): Promise<ReactNode> {
  const { notifications } = await load('GET /notifications', {})
  const newestUnread = notifications.find(({ isRead }) => !isRead)
  return (
    <Page title="Notifications">
      <Panel>
        {notifications.length === 0 && (
          <EmptyState icon={Bell} title="Nothing yet">
            You are told when a proposal needs you, when yours moves, and when something that your team consumes
            changes.
          </EmptyState>
        )}
        <ul className="divide-y">
          {notifications.map(({ id, text, path, at, isRead }) => (
            <li key={id}>
              <Link href={path} className="hover:bg-subtle flex gap-3 px-4 py-2.5 text-sm -outline-offset-2">
                <span className="min-w-0 flex-1 wrap-anywhere">{text}</span>
                {!isRead && <Badge tone="accent">New</Badge>}
                <span className="text-muted">
                  <Time at={at} />
                </span>
              </Link>
            </li>
          ))}
        </ul>
      </Panel>
      {newestUnread && <MarkRead upTo={newestUnread.id} />}
    </Page>
  )
}
