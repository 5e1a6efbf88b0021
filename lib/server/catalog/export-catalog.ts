import * as z from 'zod'
import { EXPORT_FORMS } from '@/lib/model/export-forms'
import { LIMITS } from '@/lib/model/limits'
import { Refusal } from '../refusal'
import { defineUseCase } from '../use-case'
import { findings } from '../views/engine'
import { inputFile } from '../views/inputs'

export const exportCatalog = defineUseCase({
  summary: 'The catalog as files',
  permission: 'read',
  input: z.strictObject({ as: z.enum(EXPORT_FORMS).default('catalog') }),
  output: z.object({ files: z.array(inputFile), findings }),
  async run({ as }, { engine, report }) {
    const written = await engine.run('writeExport', as, report)
    if (written) return written
    const message = `An export holds ${LIMITS.exportLength / 1024 / 1024} MiB at most. Use evseal backup, or download each resource's document from its page.`
    throw new Refusal('too-large', message)
  },
})
