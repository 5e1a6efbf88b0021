// Prints the SQL that leads from the Prisma schema at a git revision (or from nothing) to the one in the work tree.

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import { type DiffTarget, SchemaEngine } from '@prisma/schema-engine-wasm'
import { startEmbeddedServer } from '@/lib/server/database/embedded'

const PATH = 'prisma/schema.prisma'
const [revision] = process.argv.slice(2)
const content = readFileSync(PATH, 'utf8')
const datamodel = (text: string): DiffTarget => ({ tag: 'schemaDatamodel', files: [{ path: PATH, content: text }] })

// The engine asks a database for its version, even to compare two schemas.
const folder = mkdtempSync(join(tmpdir(), 'evseal-draft-'))
const server = await startEmbeddedServer(folder)
const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(server.connection))
const engine = await SchemaEngine.new({ datamodels: [[PATH, content]] }, () => undefined, adapter)
const { stdout } = await engine.diff({
  from: revision
    ? datamodel(execFileSync('git', ['show', `${revision}:${PATH}`], { encoding: 'utf8' }))
    : { tag: 'empty' },
  to: datamodel(content),
  script: true,
  exitCode: null,
  filters: { externalTables: [], externalEnums: [] },
})
writeFileSync(process.stdout.fd, stdout ?? '')
rmSync(folder, { recursive: true })
process.exit()
