/** The studio, at `#studio`. It has a look of its own, and takes the whole page until a reload gives that back. */
import sampleUrl from '../scenes/cpcplus/hero.png?url'

// A save leaves the address as it is, but Vite would reload the page for it.
import.meta.hot?.accept('../scenes/cpcplus/hero.png?url', () => {})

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
