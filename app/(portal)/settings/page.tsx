import { redirect } from 'next/navigation'
import { loadMe } from '@/lib/client/page-api'
import { can } from '@/lib/model/roles'

export default async function SettingsPage(): Promise<never> {
  redirect(can(await loadMe(), 'administer') ? '/settings/users' : '/settings/tokens')
}
