import { defineRule } from '../rule'
import { comparisonFindings } from './comparison-findings'

export const evolutionNote = defineRule({
  id: 'evolution/note',
  requires: 'Nothing. It says what a verdict assumes.',
  why: 'An optional property is safe to add only while producers send nothing but the properties that are listed.',
  severity: 'info',
  checkChange: (scope) => comparisonFindings(scope, 'evolution/note'),
})
