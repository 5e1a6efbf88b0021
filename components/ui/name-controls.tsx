import { type ComponentProps, type ReactNode, useId } from 'react'
import { Input, Select } from './form'

export function NameSelect({
  names,
  none,
  ...props
}: { names: readonly string[]; none?: string } & ComponentProps<'select'>): ReactNode {
  return (
    <Select {...props}>
      {none && <option value="">{none}</option>}
      {names.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  )
}

/** Suggests the names that exist, and takes a new one too. */
export function NameInput({ names, ...props }: { names: readonly string[] } & ComponentProps<'input'>): ReactNode {
  const id = useId()
  return (
    <>
      <Input
        list={id}
        autoComplete="off"
        className="chevron [&::-webkit-calendar-picker-indicator]:opacity-0!"
        {...props}
      />
      <datalist id={id}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  )
}
