import type { Channel } from '@/lib/model/kinds/channel'

/** As well kept as the channel whose failed records it holds. */
export function deadLetterChannelFor(primary: Channel): Channel {
  const { name, owner, domain, broker, protocol, replication, retention, residency, access, encryptedFields } = primary
  return {
    kind: 'Channel',
    name: `${name}.dlq`,
    owner,
    domain,
    broker,
    protocol,
    deadLettersOf: name,
    replication: replication ?? { factor: 3, minInSync: 2 },
    retention: retention ?? '7d',
    residency,
    access,
    encryptedFields,
  }
}
