/** The studio, at `#studio`. It has a look of its own, and takes the whole page until a reload gives that back. */

/** It is not imported, or each save of it would reload the page. */
const sampleUrl = new URL('../scenes/cpcplus/hero.png', import.meta.url).href

export function isAtStudio(): boolean {
  return /^#studio(&|$)/.test(location.hash)
}

export async function showStudio(): Promise<void> {
  addEventListener('hashchange', () => {
    if (!isAtStudio()) location.reload()
  })
  const { startStudio } = await import('unplugin-retro-sprite/studio')
  document.body.replaceChildren()
  for (const styles of document.querySelectorAll('link[rel=stylesheet], style')) styles.remove()
  await startStudio({
    sample: { name: 'hero.png', url: sampleUrl },
    exit: { href: '#', text: 'Back to the playground' },
  })
}
