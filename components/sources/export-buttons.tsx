'use client'

import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import type { HitList } from '@/lib/model/kinds/hit-list'

export function ExportButtons({ name, hitList }: { name: string; hitList: HitList }): ReactNode {
  const download = async (ending: 'md' | 'csv'): Promise<void> => {
    const { hitListCsv, hitListMarkdown } = await import('@/lib/interchange/hit-list/write-hit-list')
    const href = URL.createObjectURL(new Blob([(ending === 'csv' ? hitListCsv : hitListMarkdown)(hitList)]))
    Object.assign(document.createElement('a'), { href, download: `${name}.hit-list.${ending}` }).click()
    URL.revokeObjectURL(href)
  }
  return (['md', 'csv'] as const).map((ending) => (
    <Button key={ending} isSmall tone="ghost" onClick={() => void download(ending)}>
      <Download />
      {ending === 'csv' ? 'CSV' : 'Markdown'}
    </Button>
  ))
}
