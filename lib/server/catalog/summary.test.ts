import { expect, test } from 'vitest'
import { summaryOf } from './summary'

test.each([
  ['# Billing\nIssues **invoices**.\n\nMore.', 'Issues invoices.'],
  ['See [the guide](https://example.com),\r\nand `*.v1`.\r\n\r\nMore.', 'See the guide, and *.v1.'],
  [
    'Has order_id and user_id, _always_, and 2*3*4 __proto__.',
    'Has order_id and user_id, always, and 2*3*4 __proto__.',
  ],
  ['```\na\n\nb\n```\n\n| a |\n|-|\n\n> Quoted.', 'Quoted.'],
  ['## Only a heading', 'Only a heading'],
  ['', undefined],
])('%j is listed as %j', (markdown, summary) => expect(summaryOf(markdown)).toBe(summary))
