export type Report = (row: string, column: string, value: number | string) => void;

/** Rows and columns appear in the order in which they are first set. */
export function createTable() {
  const rows = new Map<string, Record<string, string>>();
  const set: Report = (row, column, value) => {
    rows.set(row, { ...rows.get(row), [column]: typeof value === 'number' ? shown(value) : value });
  };

  function markdown(): string {
    const columns = [...new Set([...rows.values()].flatMap(Object.keys))];
    const body = [...rows].map(([name, cells]) => [name, ...columns.map((column) => cells[column] ?? '')]);
    const head = ['', ...columns];
    const widths = head.map((_, index) => Math.max(...[head, ...body].map((cells) => cells[index]!.length)));
    const line = (cells: string[]) => `| ${cells.map((cell, index) => cell.padEnd(widths[index]!)).join(' | ')} |`;
    return [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
  }
  return { set, markdown };
}

export const shown = (value: number): string =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });
