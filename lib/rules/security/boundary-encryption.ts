import { isWithin, taggedFieldsOf } from '@/lib/formats/tagged-fields'
import { allOf } from '@/lib/model/prose'
import { schemasOnChannel } from '@/lib/model/topology'
import { defineRule } from '../rule'
import { crossingsOf } from './crossings'

export const boundaryEncryption = defineRule({
  id: 'security/boundary-encryption',
  requires: 'Tagged fields that cross a domain or a network zone are encrypted in the payload.',
  why: 'TLS ends at the broker, whose disks, backups and operators see the payload as it is.',
  severity: 'warning',
  *check(scope) {
    const { catalog } = scope
    for (const { service, channel, place, boundary, events } of crossingsOf(scope)) {
      const exposed = schemasOnChannel(catalog, channel, events)
        .flatMap((name) => catalog.get('Schema', name) ?? [])
        .flatMap((schema) => taggedFieldsOf(catalog, schema))
        .filter(({ path, tags }) => tags.length > 0 && !channel.encryptedFields?.some((field) => isWithin(path, field)))
      const paths = [...new Set(exposed.map(({ path }) => path))].sort()
      if (paths.length === 0) continue
      yield {
        at: place('channel'),
        about: `${channel.name} ${paths.join(' ')}`,
        message: `With ${service.name}, ${channel.name} takes ${allOf(paths.map((path) => `"${path}"`))} ${boundary} unencrypted.`,
        fix: `Encrypt them in the payload, and list them in the channel's encryptedFields.`,
      }
    }
  },
})
