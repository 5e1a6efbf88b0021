// What the renderer has no setting for. It rebuilds its elements when it likes, so this follows each change.

/** A domain's document can have hundreds. */
const OPEN_PAYLOADS = 12

/** Its tabs have no list around them, and name panels that do not exist. */
function mendTabs(root: HTMLElement): void {
  for (const tab of root.querySelectorAll('[role=tab][aria-controls]')) {
    tab.removeAttribute('aria-controls')
    tab.parentElement?.setAttribute('role', 'tablist')
  }
}

/** Opens each payload once, and returns whether it had to click. */
function openPayloads(root: HTMLElement, opened: WeakSet<Element>): boolean {
  const toggles = [...root.querySelectorAll<HTMLElement>('.panel-item--center button:has(> svg)')]
  const payloads = toggles.filter((toggle) => toggle.textContent === 'Payload').slice(0, OPEN_PAYLOADS)
  for (const toggle of payloads) if (toggle.querySelector('.-rotate-90')) opened.add(toggle)
  const folded = payloads.filter((toggle) => !opened.has(toggle))
  for (const toggle of folded) toggle.click()
  return folded.length > 0
}

export function mendRendering(root: HTMLElement | null): (() => void) | undefined {
  if (!root) return undefined
  const opened = new WeakSet<Element>()
  let timer: ReturnType<typeof setTimeout> | undefined
  const mend = (): void => {
    mendTabs(root)
    clearTimeout(timer)
    // A schema folds itself just after it mounts, which can undo a click, so each click is checked.
    timer = setTimeout(() => openPayloads(root, opened) && mend())
  }
  const observer = new MutationObserver(mend)
  observer.observe(root, { childList: true, subtree: true })
  mend()
  return () => {
    observer.disconnect()
    clearTimeout(timer)
  }
}
