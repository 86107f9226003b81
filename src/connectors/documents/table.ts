const DIGIT = /\p{Nd}/u;
const YEAR = /^(19|20)\d\d$/;
const UNIT = /^(\p{Sc}|%|AED|USD|EUR|GBP|SAR|درهم|sq ?(ft|m)|m²|\(\D+\))$/iu;

const filled = (row: string[]) => row.filter(Boolean);
const joined = (row: string[]) => filled(row).join(' | ');
const cellsWithDigits = (row: string[] = []) => row.filter((cell) => DIGIT.test(cell)).length;
const hasDigits = (row?: string[]) => cellsWithDigits(row) > 0;

/** A line for each row, with the column names in it, so that a row still makes sense in a passage of its own. */
export function tableText(grid: string[][]): string {
  const rows = grid.map((row) => Array.from(row, (cell = '') => cell.replace(/\s+/g, ' ').trim()));
  return tablesIn(rows)
    .flatMap((table) => (table.isDoubtful ? table.rows.map(joined) : linesOf(table.rows)))
    .join('\n');
}

interface Table {
  rows: string[][];
  /** Its first row may be column names, or as well be "Survey, on request". Wrong names would be worse than none. */
  isDoubtful: boolean;
}

/** A sheet may hold several tables, or a title of several cells: a gap, then words above figures, starts the next. */
function tablesIn(rows: string[][]): Table[] {
  let table: Table = { rows: [], isDoubtful: false };
  const tables = [table];
  let wide: string[][] = [];
  let afterGap = false;
  for (const [position, row] of rows.entries()) {
    const width = filled(row).length;
    const [above, below] = [wide.at(-1), rows[position + 1]];
    const mayEnd = afterGap && (wide.length === 1 || hasDigits(above));
    if (width > 1 && mayEnd && !hasDigits(row) && hasDigits(below)) {
      const isWider = wide.every((earlier) => filled(earlier).length < width);
      table = { rows: [], isDoubtful: !isWider && cellsWithDigits(above) < 2 && cellsWithDigits(below) < 2 };
      tables.push(table);
      wide = [];
    }
    if (width > 0) table.rows.push(row);
    if (width > 1) wide.push(row);
    if (width !== 1) afterGap = width === 0;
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
