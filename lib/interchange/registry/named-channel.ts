import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import { splitSubject } from '@/lib/model/subjects'

/** The channel whose topic a subject is named after. `orders-eu-value` is of `orders-eu`, though `orders` begins it too. */
export function channelNamedBy(catalog: Catalog, schemaName: string): Channel | undefined {
  const { context, subject } = splitSubject(schemaName)
  const lengthOf = ({ name, address = name }: Channel): number => address.length
  const isLocal = ({ name }: Channel): number => Number(splitSubject(name).context === context)
  return catalog
    .all('Channel')
    .filter(({ name, address = name }) => subject.startsWith(`${address}-`))
    .sort((first, second) => lengthOf(second) - lengthOf(first) || isLocal(second) - isLocal(first))[0]
}
