import { Bell } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { MarkRead } from '@/components/shell/mark-read'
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
              <Link
                href={path}
                className="hover:bg-subtle relative flex gap-x-6 py-2.5 pr-4 pl-8 text-sm -outline-offset-2 max-sm:flex-col"
              >
                {!isRead && (
                  <span
                    role="img"
                    aria-label="New"
                    className="bg-accent-solid absolute top-4 left-3.5 size-2 rounded-full"
                  />
                )}
                <span className="min-w-0 flex-1 wrap-anywhere">{text}</span>
                <span className="text-muted text-xs/5">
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
