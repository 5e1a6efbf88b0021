import type { Queries } from './database'
import type { Prisma } from './generated/client'

type RowOf<Table extends Prisma.ModelName> = Prisma.TypeMap['model'][Table]['payload']['scalars']

/** Whole rows, each table after those that it refers to. */
export type Rows = { [Table in Prisma.ModelName]?: readonly RowOf<Table>[] }

/** Few enough that preparing them stalls no reader, and that the embedded database's memory stays small. */
export const ROWS_A_STATEMENT = 250

/** Content lies under its digest, so a row that is already there says the same. */
function insertion(table: string, position: number): string {
  const onConflict = table === 'Content' ? 'ON CONFLICT DO NOTHING' : ''
  return `"into${table}" AS (INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", convert_from($${position}, 'UTF8')::json) ${onConflict})`
}

/** Writes to several tables in one round trip where the rows are few. `createMany` would compile a query for each. */
export async function insertRows(tx: Queries, rows: Rows): Promise<void> {
  let statement: [table: string, json: Buffer][] = []
  let room = ROWS_A_STATEMENT
  const flush = async (): Promise<void> => {
    const insertions = statement.map(([table], index) => insertion(table, index + 1))
    await tx.$executeRawUnsafe(`WITH ${insertions.join(', ')} SELECT`, ...statement.map(([, json]) => json))
    statement = []
    room = ROWS_A_STATEMENT
  }
  for (const [table, all] of Object.entries(rows)) {
    for (let start = 0; start < all.length;) {
      const slice = all.slice(start, start + room)
      // Prisma would escape a string, and parse it, once more.
      statement.push([table, Buffer.from(JSON.stringify(slice))])
      start += slice.length
      if ((room -= slice.length) === 0) await flush()
    }
  }
  if (statement.length > 0) await flush()
}
