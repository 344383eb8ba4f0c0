/** How the player gets each frame of a sprite on the screen, with the same routines that exports ship. */
import { remember } from '../../../core/cache.ts'
import type { CpcSprite } from '../../../runtime/cpc/sprite.ts'
import { LINE_BYTES, LINES, PAGE_BYTES, PLANES, screenOffset } from '../../../runtime/cpc/video.ts'
import { ATTRIBUTE_BYTES, ATTRIBUTES, SCREEN_INKS } from '../../../runtime/cpcplus/asic.ts'
import { createScreen, setPalette, setSpritePalette, type Screen } from '../../../runtime/cpcplus/index.ts'
import { placeCells } from '../../../runtime/cpcplus/slots.ts'
import { cellCount, type PlusSprite } from '../../../runtime/cpcplus/sprite.ts'
import { SpriteError } from '../../../runtime/error.ts'
import { solidByte } from '../../../runtime/software/pixels.ts'
import type { Point } from '../../../runtime/sprite.ts'
import {
  anchorPlace,
  copyAt,
  cornerOf,
  piecesAt,
  showreel,
  type ShowreelStep,
} from '../../software/boot/showreel.ts'
import { lookupOf } from '../../software/export/lookups.ts'
import { uploadText } from '../export/routines.ts'
import { isCompiledSoftware, lineAlignOf, strideOf, type AmstradSprite } from '../export/sprites.ts'
import { PAGE_IN_REGISTERS, REGISTER_PAGE } from '../routines/registers.ts'
import { rawRoutine, runsRoutine } from '../routines/software.ts'
import { showFor, type PlayerScene, type SceneStore } from './player.ts'
import { ADVICE } from './room.ts'
import { BLOCK_BYTES } from './setup.ts'

/** The code that runs while the previous frame is still shown, and at the moment that this one is. */
interface StepCode {
  before?: string[]
  after?: string[]
}

/** The bytes that fill a monitor's width. */
const MAX_STRIDE = 96
const COPY_SCREEN = `ld bc,${PAGE_BYTES}\nldir\nret`

const PALETTE_BYTES = 64
/** The first of a hardware sprite's attributes are its x, its y and its magnification. */
const PLACE_BYTES = 5
/** Hardware sprites have the pixels of mode 2. At twice that width they are square. */
const X_MAGNIFICATION = 2

/** Plays the animation named, or each in turn. */
export function spriteScene(sprite: AmstradSprite, animation: string | undefined): PlayerScene {
  const steps = showreel(sprite, animation)
  return sprite.machine === 'cpcplus' ? hardwareScene(sprite, steps) : softwareScene(sprite, steps)
}

function scriptOf(steps: ShowreelStep[], codeOf: (frame: number, previous?: number) => StepCode): string {
  const lines = steps.flatMap(({ frame, duration }, i) => {
    const { before = [], after = [] } = codeOf(frame, steps[i - 1]?.frame)
    return [...before, ...showFor(duration), ...after]
  })
  // A still picture is drawn once.
  const ending = steps.length > 1 ? 'jp again' : 'jr $'
  return ['again:', ...lines, ending].join('\n')
}

/** Hardware sprites are not double-buffered, so each frame is uploaded right after the vertical sync. */
function hardwareScene(sprite: PlusSprite, steps: ShowreelStep[]): PlayerScene {
  const screen = createScreen()
  setSpritePalette(screen, sprite.palette)
  const place = anchorPlace(sprite)
  const offsets = (sprite.uploads ?? sprite.frames).map(({ offset }) => offset)
  const pieceAt = piecesAt(sprite, offsets)

  function stepCode(store: SceneStore, frame: number, previous: number | undefined): StepCode {
    if (frame === previous) return {}
    const { pageIn, address } = store.addBytes(pieceAt(uploadOffset(sprite, frame, previous)))
    const upload =
      sprite.encoding === 'compiled'
        ? [`ld h,${REGISTER_PAGE >> 8}`, `call ${address}`]
        : [`ld hl,${address}`, `ld d,${REGISTER_PAGE >> 8}`, `call ${store.addRoutine(uploadText(sprite))}`]
    const move = store.addRoutine(moveRoutine(screen, sprite, cornerOf(sprite, frame, place)))
    return { after: [...PAGE_IN_REGISTERS, ...pageIn, ...upload, `call ${move}`] }
  }

  return {
    name: sprite.name,
    mode: screen.mode,
    stride: LINE_BYTES,
    paper: 0,
    colors: [],
    plusInks: inksOf(screen),
    plusFeature: 'sprites',
    advice: ADVICE,
    script: (store) => scriptOf(steps, (frame, previous) => stepCode(store, frame, previous)),
  }
}

/** The delta from the previous frame if there is one, or else the whole frame. */
function uploadOffset(
  { uploads = [], frames }: PlusSprite,
  frame: number,
  previous: number | undefined,
): number {
  const delta = uploads.find(({ from, to }) => from === previous && to === frame)
  const full = uploads.find(({ from, to }) => from === null && to === frame)
  return (delta ?? full ?? frames[frame]).offset
}

/** Places the sprite's cells on the simulated screen, and gives code that writes the same registers. */
function moveRoutine({ asic }: Screen, sprite: PlusSprite, corner: Point): string {
  placeCells(asic, sprite, 0, corner.x * X_MAGNIFICATION, corner.y, [X_MAGNIFICATION, 1])
  const lines: string[] = []
  for (let cell = 0; cell < cellCount(sprite); cell++) {
    const start = ATTRIBUTES + cell * ATTRIBUTE_BYTES
    for (let register = start; register < start + PLACE_BYTES; register++)
      lines.push(`ld a,${asic[register]}`, `ld (${REGISTER_PAGE + register}),a`)
  }
  return [...lines, 'ret'].join('\n')
}

/** Each frame of a software sprite is drawn on the hidden screen, which is then shown. */
function softwareScene(sprite: CpcSprite, steps: ShowreelStep[]): PlayerScene {
  const { frames, mode, storage } = sprite
  const planes = PLANES[mode]
  const stride = shownStrideOf(sprite)
  const look = lookOf(sprite)
  const screen = createScreen({ mode })
  setPalette(screen, look.colors)

  const place = anchorPlace(sprite)
  const clear = clearLines(sprite, place, stride)
  const offsets = frames.flatMap(({ offset, shifts }) => shifts ?? offset)
  const pieceAt = piecesAt(sprite, offsets)
  const wholeScreens = new Map<number, Uint8Array>()

  /** Undefined where no routine can draw the frame: none clips, or reads from two pages of the cartridge. */
  function drawByRoutine(store: SceneStore, frame: number): string[] | undefined {
    const corner = cornerOf(sprite, frame, place)
    const { offset, column, columns, height, entry } = copyAt(sprite, planes, frame, corner)
    const piece = pieceAt(offset)
    const isOnScreen = column + columns <= stride && corner.y + height <= LINES
    const isAligned = corner.y % lineAlignOf(sprite) === 0
    if (!isOnScreen || !isAligned || piece.length > PAGE_BYTES) return undefined

    const { pageIn, address } = store.addBytes(piece)
    const start = [...clear, ...pageIn, `ld de,${screenOffset(column, corner.y, stride)}`, 'call place']
    if (entry !== undefined) return [...start, 'ex de,hl', `call ${address + entry - offset}`]
    const routine = storage ? rawRoutine(storage, { columns, height }, 'over') : runsRoutine('over')
    return [...start, `ld hl,${address}`, `call ${store.addRoutine(routine)}`]
  }

  /** Draws the frame on the simulated screen, and stores all of that. */
  function drawByCopying(store: SceneStore, frame: number): string[] {
    const memory = remember(wholeScreens, frame, () => {
      screen.memory.fill(look.paper)
      screen.draw(sprite, place.x, place.y, { frame })
      return screen.memory.slice()
    })
    const { pageIn, address } = store.addBytes(memory)
    return [...pageIn, 'ld de,0', 'call place', `ld hl,${address}`, `call ${store.addRoutine(COPY_SCREEN)}`]
  }

  function stepCode(store: SceneStore, frame: number): StepCode {
    return { before: drawByRoutine(store, frame) ?? drawByCopying(store, frame) }
  }

  return {
    ...look,
    stride,
    clearsScreen: steps.length > 1,
    maskTable: lookupOf('mask', sprite, planes)?.values,
    advice: ADVICE,
    script: (store) => scriptOf(steps, (frame) => stepCode(store, frame)),
  }
}

/** The mode and the colors in which a software sprite is shown, or a level that has it for tiles. */
export function lookOf(sprite: CpcSprite): Omit<PlayerScene, 'stride' | 'advice' | 'script'> {
  const { name, mode } = sprite
  const colors = pensOf(sprite).map((pen) => (sprite.pens.includes(pen) ? sprite.palette[pen] : 0))
  const screen = createScreen({ mode })
  setPalette(screen, colors)
  return {
    name,
    mode,
    paper: solidByte(PLANES[mode], paperPenOf(sprite)),
    colors,
    plusInks: inksOf(screen),
    plusFeature: sprite.colors === 27 ? undefined : 'colors',
  }
}

function inksOf({ asic }: Screen): Uint8Array {
  return asic.subarray(SCREEN_INKS, SCREEN_INKS + PALETTE_BYTES)
}

function shownStrideOf(sprite: CpcSprite): number {
  const stride = strideOf(sprite)
  if (stride % 2 !== 0 || stride > MAX_STRIDE) {
    throw new SpriteError(
      `a screen cannot show the lines of ${stride} bytes that ${sprite.name} is compiled for. Use an even stride up to ${MAX_STRIDE}.`,
    )
  }
  return stride
}

/** All the pens of the sprite's mode. */
function pensOf({ mode }: CpcSprite): number[] {
  return Array.from({ length: 1 << PLANES[mode].length }, (_, pen) => pen)
}

/** A pen that is black or free to be, or else pen 0. XOR keeps a sprite's colors only over pen 0. */
export function paperPenOf(sprite: CpcSprite): number {
  if (isCompiledSoftware(sprite) && sprite.op === 'xor') return 0
  return pensOf(sprite).find((pen) => !sprite.pens.includes(pen) || sprite.palette[pen] === 0) ?? 0
}

/** The lines of a script that clear the character rows that any frame reaches. */
function clearLines({ frames }: CpcSprite, place: Point, stride: number): string[] {
  const bottom = Math.max(...frames.map(({ anchor, height }) => place.y - anchor.y + height))
  const rows = Math.ceil(Math.min(bottom, LINES) / 8)
  const bytesPerBlock = Math.min(rows * stride, BLOCK_BYTES)
  return [`ld bc,${bytesPerBlock - 1}`, 'call clear']
}
