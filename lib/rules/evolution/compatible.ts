import { defineRule } from '../rule'
import { comparisonFindings } from './comparison-findings'

export const evolutionCompatible = defineRule({
  id: 'evolution/compatible',
  requires: 'A new version meets the level, against every version that a consumer uses or retention still holds.',
  why: 'A reader that cannot decode a record stops, or loses it. A break belongs on a new channel version.',
  fixed: true,
  appliesInDevelopment: true,
  checkChange: (scope) => comparisonFindings(scope, 'evolution/compatible'),
})
