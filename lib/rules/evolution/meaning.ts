import { defineRule } from '../rule'
import { comparisonFindings } from './comparison-findings'

export const evolutionMeaning = defineRule({
  id: 'evolution/meaning',
  requires: 'No value that still decodes changes its meaning, or is silently lost.',
  why: 'Nothing fails, so the wrong values reach reports and invoices before anyone looks.',
  checkChange: (scope) => comparisonFindings(scope, 'evolution/meaning'),
})
