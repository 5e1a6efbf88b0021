import { writeFileSync } from 'node:fs'
import { ruleReference } from '@/lib/rules/reference'

writeFileSync('docs/rules.md', ruleReference())
