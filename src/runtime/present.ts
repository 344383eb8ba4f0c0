import type { Screen } from './screen.ts'

const images = new WeakMap<HTMLCanvasElement, ImageData>()

/** Shows the screen on a canvas, crisp and with the machine's pixel shape. Give the canvas any CSS width. */
export function present(
  screen: Pick<Screen, 'width' | 'height' | 'pixelAspect' | 'render'>,
  canvas: HTMLCanvasElement,
): void {
  const { width, height, pixelAspect } = screen
  let image = images.get(canvas)
  if (image?.width !== width || image.height !== height)
    images.set(canvas, (image = new ImageData(width, height)))
  if (canvas.width !== width) canvas.width = width
  if (canvas.height !== height) canvas.height = height

  const shownWidth = width * Math.max(pixelAspect, 1)
  const shownHeight = height / Math.min(pixelAspect, 1)
  Object.assign(canvas.style, {
    imageRendering: 'pixelated',
    aspectRatio: `${shownWidth}/${shownHeight}`,
    // Unlike an inline width, a natural size yields to the page's own stylesheet.
    contain: 'size',
    containIntrinsicSize: `${shownWidth}px ${shownHeight}px`,
  })

  screen.render(image.data)
  canvas.getContext('2d')?.putImageData(image, 0, 0)
}
