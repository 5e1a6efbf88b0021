import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import { entriesOf } from '@/lib/model/topology'

/** An item of a channel's `events`, which has an `event`, or of its `messages`, which has a `name`. */
export type Entry = Omit<ChannelEntry, 'event'> & { event?: string; name?: string; description?: string }

export function allEntriesOf(channel: Channel): Entry[] {
  return [...entriesOf(channel), ...(channel.messages ?? [])]
}
