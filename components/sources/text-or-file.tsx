import type { ReactNode } from 'react'
import { Field, Textarea } from '@/components/ui/form'
import { LIMITS } from '@/lib/model/limits'

/** Text that is pasted, or loaded from a file. */
export function TextOrFile({
  label,
  text,
  onChange,
}: {
  label: string
  text: string
  onChange(text: string): void
}): ReactNode {
  return (
    <div className="space-y-2">
      <Field label={label}>
        <Textarea
          rows={5}
          wrap="off"
          spellCheck={false}
          className="font-mono text-xs"
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      <input
        type="file"
        aria-label="Choose a file"
        className="text-muted file:border-control file:bg-raised file:text-ink max-w-full text-xs file:mr-2 file:h-7 file:rounded-md file:border file:px-2 file:font-medium"
        onChange={({ target }) =>
          void target.files?.[0]
            ?.slice(0, LIMITS.fileSize + 1)
            .text()
            .then(onChange)
        }
      />
    </div>
  )
}
