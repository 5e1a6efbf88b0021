import { defineRule } from '../rule'
import { comparisonFindings } from './comparison-findings'

export const evolutionCaution = defineRule({
  id: 'evolution/caution',
  requires: 'A change that is safe on the wire does not break generated code, or leave a trap for a later version.',
  why: 'A Protobuf field that is renamed, or deleted without reserving its number, decodes today and bites later.',
  severity: 'warning',
  checkChange: (scope) => comparisonFindings(scope, 'evolution/caution'),
})
