'use client'

import { Check, ChevronsUpDown, LogOut, Monitor, Moon, Sun } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { rolesText } from '@/components/settings/roles-text'
import { Avatar } from '@/components/ui/avatar'
import type { Me } from './navigation'

const THEMES = [
  { value: 'system', label: 'System theme', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
]
const ITEM =
  'data-highlighted:bg-hover flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2 text-sm outline-none'

async function signOut(): Promise<void> {
  await (await import('next-auth/react')).signOut({ redirect: false })
  window.location.assign('/sign-in')
}

export function UserMenu({ me }: { me: Me }): ReactNode {
  const [theme, setTheme] = useState<string>()

  function choose(value: string): void {
    document.cookie = `theme=${value}; path=/; max-age=31536000; samesite=lax`
    document.documentElement.dataset.theme = value
    setTheme(value)
  }

  return (
    <DropdownMenu.Root onOpenChange={() => setTheme(document.documentElement.dataset.theme ?? 'system')}>
      <DropdownMenu.Trigger className="hover:bg-hover m-3 flex items-center gap-2.5 rounded-md px-2 py-1.5 text-left">
        <Avatar name={me.name} />
        <span className="min-w-0 flex-1">
          <span className="block truncate text-sm/4 font-medium">{me.name}</span>
          <span className="text-muted block truncate text-xs">{rolesText(me.roles)}</span>
        </span>
        <ChevronsUpDown className="text-muted size-3.5" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content side="top" sideOffset={4} className="bg-raised z-50 w-52 rounded-lg border p-1 shadow-lg">
          <DropdownMenu.RadioGroup value={theme} onValueChange={choose}>
            {THEMES.map(({ value, label, icon: Icon }) => (
              <DropdownMenu.RadioItem key={value} value={value} className={ITEM}>
                <Icon className="text-muted" />
                {label}
                <DropdownMenu.ItemIndicator className="ml-auto">
                  <Check />
                </DropdownMenu.ItemIndicator>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
          <DropdownMenu.Separator className="my-1 border-t" />
          <DropdownMenu.Item className={ITEM} onSelect={signOut}>
            <LogOut className="text-muted" />
            {me.isDemo ? 'Sign out, or switch role' : 'Sign out'}
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
