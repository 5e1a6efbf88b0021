import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Source } from '@/lib/model/kinds/source'
import type { Resource } from '@/lib/model/resource'

export interface RowProps {
  source: Source
  row: HitListRow
  onChange(update: (row: HitListRow) => HitListRow, drafted?: Resource[]): void
}
