import type { ReactNode } from 'react'
import { Code } from '@/components/ui/code'
import type { Witness } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'

const ONE_LINE = 90

function Payload({ label, value }: { label: string; value: Json }): ReactNode {
  const compact = JSON.stringify(value, null, 1).replace(/\n\s*/g, ' ')
  return (
    <figure className="bg-subtle min-w-0 flex-1 basis-56 rounded-md border [&_pre]:max-h-52 [&_pre]:px-3 [&_pre]:pt-1 [&_pre]:pb-2">
      <figcaption className="text-muted px-3 pt-2 text-xs font-medium">{label}</figcaption>
      <Code label={label} text={compact.length <= ONE_LINE ? compact : JSON.stringify(value, null, 2)} />
    </figure>
  )
}

export function WitnessView({ witness: { value, read } }: { witness: Witness }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <Payload label={read === undefined ? 'A payload that proves it' : 'Written'} value={value} />
      {read !== undefined && <Payload label="Read as" value={read} />}
    </div>
  )
}
