import * as z from 'zod'
import { writeKafkaFiles } from '@/lib/live/export/kafka-files'
import { KAFKA_FORMS } from '@/lib/model/export-forms'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { inputFile, kind, text } from '../views/inputs'

export const getKafkaFiles = defineUseCase({
  summary: "A service's client properties or a channel's Strimzi topic, and the Prometheus rules for its thresholds",
  permission: 'read',
  input: z.strictObject({ kind, name: text }),
  output: z.object({ files: z.array(inputFile.extend({ form: z.enum(KAFKA_FORMS) })) }),
  run({ kind: ofKind, name }, { snapshot: { catalog } }) {
    const resource = found(catalog.get(ofKind, name), `${ofKind} named "${name}"`)
    return {
      files: KAFKA_FORMS.flatMap((form) => writeKafkaFiles(catalog, form, resource).map((file) => ({ ...file, form }))),
    }
  },
})
