import {
  Box,
  Braces,
  Globe,
  Layers,
  type LucideIcon,
  Radio,
  Route,
  Scale,
  Server,
  ShieldOff,
  SlidersHorizontal,
  Users,
  Zap,
} from 'lucide-react'
import type { Kind } from '@/lib/model/keys'

interface KindLook {
  label: string
  plural: string
  icon: LucideIcon
  about: string
}

export const KIND_LOOKS: Record<Kind, KindLook> = {
  Event: { label: 'Event', plural: 'Events', icon: Zap, about: 'What happens, as CloudEvents types.' },
  Schema: { label: 'Schema', plural: 'Schemas', icon: Braces, about: 'The payloads, with every version.' },
  Channel: { label: 'Channel', plural: 'Channels', icon: Radio, about: 'The topics that events travel on.' },
  Service: { label: 'Service', plural: 'Services', icon: Box, about: 'What produces and consumes events.' },
  Domain: { label: 'Domain', plural: 'Domains', icon: Layers, about: 'Bounded contexts, and so trust boundaries.' },
  Broker: {
    label: 'Broker',
    plural: 'Brokers',
    icon: Server,
    about: 'Where channels live, and how clients authenticate.',
  },
  Source: { label: 'Source', plural: 'Sources', icon: Globe, about: 'Upstream systems whose data becomes events.' },
  Team: { label: 'Team', plural: 'Teams', icon: Users, about: 'Who owns resources, and approves changes to them.' },
  MigrationPlan: {
    label: 'Migration plan',
    plural: 'Migration plans',
    icon: Route,
    about: 'Ways through a removal or a new channel version.',
  },
  Waiver: {
    label: 'Waiver',
    plural: 'Waivers',
    icon: ShieldOff,
    about: 'Findings that are excused, each with a reason and an expiry.',
  },
  Policy: {
    label: 'Policy',
    plural: 'Policy',
    icon: Scale,
    about: 'Which rules apply where, and who must approve what.',
  },
  RegistryConfig: {
    label: 'Registry config',
    plural: 'Registry configs',
    icon: SlidersHorizontal,
    about: 'Modes, inherited levels and deleted versions, as the registry API sets them.',
  },
}
