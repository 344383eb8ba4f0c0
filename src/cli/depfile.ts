import { projectName } from '../context.ts'
import { SpriteError } from '../runtime/error.ts'

/**
 * A Make rule with paths from the current folder, where Make runs. Each input also gets an empty rule,
 * so that deleting one does not stop the build.
 */
export function depfileText(outputs: string[], inputs: Iterable<string>): string {
  const names = [...new Set(inputs)].map(escapeName).sort()
  const targets = outputs.map((path) => asTarget(escapeName(path))).join(' ')
  return [
    `${targets}:${names.map((name) => ` \\\n  ${name}`).join('')}`,
    ...names.map((name) => `${asTarget(name)}:`),
    '',
  ].join('\n')
}

function escapeName(path: string): string {
  const name = projectName(process.cwd(), path) || '.'
  if (/[\p{Cc};=|\\]/u.test(name)) {
    throw new SpriteError(
      `${name}: Make cannot name a file with ; = | \\ or a control character. Rename it, or remove --depfile.`,
    )
  }
  return name.replace(/[ #:*?[\]]/g, '\\$&').replaceAll('$', '$$$$')
}

/** Only before the colon does a percent sign make a pattern. */
function asTarget(name: string): string {
  return name.replaceAll('%', '\\%')
}
