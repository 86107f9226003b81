const DIGIT = /\p{Nd}/u;
const YEAR = /^(19|20)\d\d$/;
const UNIT = /^(\p{Sc}|%|AED|USD|EUR|GBP|SAR|درهم|sq ?(ft|m)|m²|\(\D+\))$/iu;

const filled = (row: string[]) => row.filter(Boolean);
const joined = (row: string[]) => filled(row).join(' | ');
const hasDigits = (row: string[] = []) => row.some((cell) => DIGIT.test(cell));

/** A line for each row, with the column names in it, so that a row still makes sense in a passage of its own. */
export function tableText(grid: string[][]): string {
  const rows = grid.map((row) => Array.from(row, (cell = '') => cell.replace(/\s+/g, ' ').trim()));
  return tablesIn(rows).flatMap(linesOf).join('\n');
}

/** A sheet may hold several tables: a gap, then a row of words between rows of figures, starts the next. */
function tablesIn(rows: string[][]): string[][][] {
  let table: string[][] = [];
  const tables = [table];
  let afterGap = false;
  let afterFigures = false;
  for (const [position, row] of rows.entries()) {
    const width = filled(row).length;
    if (width > 1 && afterGap && afterFigures && !hasDigits(row) && hasDigits(rows[position + 1])) {
      table = [];
      tables.push(table);
    }
    if (width > 0) table.push(row);
    if (width === 0) afterGap = true;
    if (width > 1) [afterGap, afterFigures] = [false, hasDigits(row) && table.length > 1];
  }
  return tables;
}

function linesOf(rows: string[][]): string[] {
  const position = headerPosition(rows);
  const [header, ...body] = rows.slice(position);
  if (position < 0 || !header || body.length === 0 || !areNames(header)) return rows.map(joined);

  const units = body.length > 1 && filled(body[0] ?? []).every((cell) => UNIT.test(cell)) ? body.shift() : [];
  const names = header.map((name, column) => `${name} ${units?.[column] ?? ''}`.trim());
  const named = (row: string[]) =>
    row.map((cell, column) => (cell && names[column] ? `${names[column]}: ${cell}` : cell));
  const isNote = (row: string[]) => joined(row) === row[0];
  const data = body.filter((row) => joined(row) !== joined(header));
  return [...rows.slice(0, position), ...data.map((row) => (isNote(row) ? row : named(row)))].map(joined);
}

/** Titles, notes and the names of groups of columns fill fewer cells than the column names below them. */
function headerPosition(rows: string[][]): number {
  const widest = rows.reduce((most, row) => Math.max(most, filled(row).length), 0);
  return rows.findIndex((row, position) => {
    const next = rows[position + 1] ?? [];
    const isAboveHeader = row[0] && filled(next).length > filled(row).length && !hasDigits(next);
    return filled(row).length > Math.max(1, widest / 2) && !isAboveHeader;
  });
}

/** A first row such as "Valuation, AED 2,750" is data: as a name, its figure would be repeated on every other row. */
function areNames(row: string[]): boolean {
  const cells = filled(row);
  const figures = cells.filter((cell) => DIGIT.test(cell) && !YEAR.test(cell));
  if (row[0] && cells.length === 2) return figures.length === 0;
  return !figures.some((cell) => !/\p{L}/u.test(cell) || /\p{Nd}(,?\p{Nd}){2}/u.test(cell.replace(/\b20\d\d\b/g, '')));
}
