import { type CellObject, read, utils, type WorkSheet } from '@e965/xlsx';
import { refuseZipBomb } from './archive.ts';
import type { DocumentFile, DocumentText, OnProgress } from './document.ts';
import { tableText } from './table.ts';

/** Excel shows its default date in the order of whoever opens the file, so it is written in a way that all read alike. */
const DEFAULT_DATE = 'd mmm yyyy';

export function readXlsx({ bytes }: DocumentFile, onProgress: OnProgress): DocumentText {
  refuseZipBomb(bytes);
  const book = read(bytes, { dense: true, cellStyles: true, cellHTML: false, dateNF: DEFAULT_DATE });
  const warnings: string[] = [];
  const sheets = book.SheetNames.flatMap((name, position) => {
    onProgress(position / book.SheetNames.length);
    const sheet = book.Sheets[name];
    const warn = (problem: string) => warnings.push(`Sheet "${name}" ${problem}.`);
    if (!sheet || book.Workbook?.Sheets?.[position]?.Hidden) {
      warn(`${sheet ? 'is hidden' : 'is damaged'} and was left out`);
      return [];
    }
    if ([...(sheet['!rows'] ?? []), ...(sheet['!cols'] ?? [])].some((line) => line?.hidden)) {
      warn('has hidden rows or columns, which were left out');
    }
    if (sheet['!data']?.some((row: CellObject[]) => row?.some(isUncalculated))) {
      warn('has formulas with no saved result. Open the file in Excel and save it again');
    }
    const text = tableText(gridOf(sheet));
    return text ? [{ name, text }] : [];
  });
  const text = sheets.map(({ name, text }) => (sheets.length > 1 ? `## ${name}\n\n${text}` : text)).join('\n\n');
  return { text, warnings };
}

function isUncalculated(cell?: CellObject): boolean {
  return cell?.f !== undefined && (cell.t === 'z' || cell.v === undefined);
}

/** Excel shows a phone number or a permit number that has no format as 9.71501E+11, though it holds every digit. */
function textOf(cell?: CellObject): string {
  const shown = cell ? utils.format_cell(cell) : '';
  return Number.isSafeInteger(cell?.v) && shown.includes('E+') ? String(cell?.v) : shown;
}

/** The cells as Excel shows them. One that is merged downwards belongs to each of its rows. */
function gridOf(sheet: WorkSheet): string[][] {
  const grid = Array.from<CellObject[] | undefined, string[]>(sheet['!data'] ?? [], (row = []) =>
    row.map((cell, column) => (sheet['!cols']?.[column]?.hidden ? '' : textOf(cell))),
  );
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    for (const row of grid.slice(start.r + 1, end.r + 1)) row[start.c] = grid[start.r]?.[start.c] ?? '';
  }
  return grid.filter((_, position) => !sheet['!rows']?.[position]?.hidden);
}
