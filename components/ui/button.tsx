import { clsx } from 'clsx'
import { LoaderCircle } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Link } from './link'

const TONES = {
  primary: 'border-transparent bg-accent-solid text-white shadow-xs hover:brightness-110',
  approve: 'border-transparent bg-good-solid text-white shadow-xs hover:brightness-95',
  plain: 'border-control bg-raised shadow-xs hover:bg-hover',
  danger: 'border-control bg-raised text-bad shadow-xs hover:bg-bad-soft',
  ghost: 'border-transparent text-muted hover:bg-hover hover:text-ink',
}

interface Look {
  tone?: keyof typeof TONES
  isSmall?: boolean
  className?: string
}

export function buttonClass({ tone = 'plain', isSmall, className }: Look = {}): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap transition disabled:pointer-events-none disabled:opacity-50 aria-disabled:opacity-50',
    isSmall ? 'h-7 px-2 text-xs [&_.lucide]:size-3.5' : 'h-8 px-3 text-sm',
    TONES[tone],
    className,
  )
}

/** A busy button ignores presses but is not disabled, which would drop the keyboard's focus. */
export function Button({
  tone,
  isSmall,
  className,
  isBusy,
  onClick,
  children,
  ...props
}: Look & ComponentProps<'button'> & { isBusy?: boolean }): ReactNode {
  return (
    <button
      type="button"
      className={buttonClass({ tone, isSmall, className })}
      aria-disabled={isBusy || undefined}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
      {...props}
    >
      {isBusy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  )
}

export function ButtonLink({ tone, isSmall, className, ...props }: Look & ComponentProps<typeof Link>): ReactNode {
  return <Link className={buttonClass({ tone, isSmall, className })} {...props} />
}
