import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ruleReference } from './reference'

test('docs/rules.md is what "npm run docs:rules" writes', () => {
  expect(readFileSync(new URL('../../docs/rules.md', import.meta.url), 'utf8')).toBe(ruleReference())
})
