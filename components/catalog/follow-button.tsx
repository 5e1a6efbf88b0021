'use client'

import { Bell, BellRing } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ErrorNote } from '@/components/ui/callout'
import { useAction } from '@/lib/client/hooks'
import type { Named } from '@/lib/model/keys'

export function FollowButton({ kind, name, isFollowed }: Named & { isFollowed: boolean }): ReactNode {
  const toggle = useAction(isFollowed ? 'DELETE /follows/:kind/:name' : 'POST /follows/:kind/:name')
  return (
    <>
      <ErrorNote error={toggle.error} />
      <Button
        title={isFollowed ? 'Stop following' : 'Be notified of each publication that concerns it'}
        onClick={() => toggle.mutate({ kind, name })}
      >
        {isFollowed ? (
          <BellRing className="text-accent size-3.5 max-sm:hidden" />
        ) : (
          <Bell className="size-3.5 max-sm:hidden" />
        )}
        {isFollowed ? 'Following' : 'Follow'}
      </Button>
    </>
  )
}
