import * as z from 'zod'
import { EXPORT_FORMS } from '@/lib/model/export-forms'
import type { Finding } from '@/lib/model/finding'
import { LIMITS } from '@/lib/model/limits'
import { Refusal } from '../refusal'
import { findings } from '../views/engine'
import { inputFile } from '../views/inputs'
import { defineInPieces } from '../views/pieces'

export const exportCatalog = defineInPieces({
  summary: 'The catalog as files',
  permission: 'read',
  input: z.strictObject({ as: z.enum(EXPORT_FORMS).default('catalog') }),
  output: z.object({ files: z.array(inputFile), findings }),
  async *run({ as }, { engine, report }) {
    report({ step: 'Writing files', done: 0, total: 1 })
    const id = await engine.run('beginExport', as)
    if (!id) {
      const message = `An xRegistry manifest is one document, and holds ${LIMITS.manifestLength / 1024 / 1024} MiB of schemas at most. Export the catalog's files instead.`
      throw new Refusal('too-large', message)
    }
    try {
      const all: Finding[] = []
      for (let isOver = false; !isOver;) {
        const batch = await engine.run('continueExport', id)
        all.push(...batch.findings)
        isOver = batch.isOver
        yield { files: batch.files }
      }
      yield { findings: all }
    } finally {
      await engine.run('endExport', id)
    }
  },
})
