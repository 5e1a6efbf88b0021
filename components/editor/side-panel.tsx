'use client'

import { Tabs } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CheckPanel, type CheckPanelProps } from './check-panel'
import type { Checker } from './checker'
import { PayloadPane } from './payload-pane'
import { TabList } from './tab-list'
import { verdictOf } from './verdict'
import { VerdictBanner } from './verdict-banner'

const TABS = [
  { value: 'checks', label: 'Checks' },
  { value: 'payload', label: 'Try a payload' },
]
const CONTENT = 'relative min-h-0 flex-1 -outline-offset-2 lg:overflow-y-auto'

interface SidePanelProps extends CheckPanelProps {
  checker: Checker
  /** A schema's text. */
  text?: string
}

export function SidePanel({ checks, checker, text, ...findings }: SidePanelProps): ReactNode {
  const [payload, setPayload] = useState('')
  return (
    <Tabs.Root asChild defaultValue="checks">
      <aside aria-label="What the draft would do" className="flex min-h-0 min-w-0 flex-col max-lg:border-t lg:border-l">
        <VerdictBanner verdict={verdictOf(checks)} isBusy={checks.isBusy} />
        {checks.error && (
          <div className="border-b p-3">
            <Callout
              tone="bad"
              action={
                <Button isSmall onClick={checks.retry}>
                  Try again
                </Button>
              }
            >
              {checks.error.message}
            </Callout>
          </div>
        )}
        <TabList label="Results" tabs={text === undefined ? TABS.slice(0, 1) : TABS} />
        <Tabs.Content value="checks" className={CONTENT}>
          <CheckPanel checks={checks} {...findings} />
        </Tabs.Content>
        {text !== undefined && (
          <Tabs.Content value="payload" className={CONTENT}>
            <PayloadPane
              checker={checker}
              history={checks.history}
              text={text}
              payload={payload}
              onChange={setPayload}
            />
          </Tabs.Content>
        )}
      </aside>
    </Tabs.Root>
  )
}
