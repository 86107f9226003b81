import { getResolvedPDFJS } from 'unpdf';
import { type Piece, RIGHT_TO_LEFT } from './pdf-lines.ts';

interface Page {
  getOperatorList(options: object): Promise<{ fnArray: number[]; argsArray: { unicode?: string }[][][] }>;
}

const LETTERS = new RegExp(RIGHT_TO_LEFT, 'gu');
const lettersOf = (text: string): string[] => text.match(LETTERS) ?? [];

/**
 * Arabic is drawn from the left, and PDF.js turns it round letter by letter. That also turns round the letters of one
 * shape, such as "لا", which were in order already. Only the drawing instructions say which letters share a shape.
 */
export async function mendLigatures(page: Page, pieces: Piece[]): Promise<Piece[]> {
  if (!pieces.some(({ str }) => lettersOf(str).length > 1)) return pieces;
  const shapes = (await shapesOn(page)).map(lettersOf);
  const drawn = shapes.flat().join('');
  const meant = shapes.flatMap((letters) => letters.toReversed()).join('');

  let end = 0;
  return pieces.map((piece) => {
    const letters = lettersOf(piece.str).reverse().join('');
    const start = drawn.indexOf(letters, end);
    if (start < 0) return piece;
    end = start + letters.length;
    const mended = [...meant.slice(start, end)];
    return { ...piece, str: piece.str.replace(LETTERS, (letter) => mended.pop() ?? letter) };
  });
}

/** What each shape stands for, in the order of drawing. */
async function shapesOn(page: Page): Promise<string[]> {
  const { OPS, AnnotationMode } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const shown = argsArray.filter((_, position) => fnArray[position] === OPS.showText);
  return shown.flat(2).map((shape) => shape.unicode ?? '');
}
