import type { ReactNode } from 'react'

/** Parts a schema's settings from its fields or its text, which they would otherwise seem to continue. */
export function SettingsHeading(): ReactNode {
  return <p className="bg-subtle text-muted border-b px-4 py-1 text-xs font-medium">Settings</p>
}
