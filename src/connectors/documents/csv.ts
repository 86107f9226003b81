import { CsvError, parse } from 'csv-parse/sync';
import { type DocumentFile, type DocumentText, UnreadableDocument } from './document.ts';
import { decode, legible } from './encoding.ts';
import { tableText } from './table.ts';

/** On a tie the first wins: commas are the likeliest to be part of a value. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 100;
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: ['\r\n', '\n', '\r'] };

export function readCsv(file: DocumentFile): DocumentText {
  // Excel takes the delimiter from a first line such as "sep=;".
  const text = legible(decode(file), file).replace(/^"?sep=.(?="?[\r\n])"?/i, '');
  try {
    const delimiter = delimiterOf(text);
    const rows = parse(text, { ...LENIENT, delimiter });
    return { text: tableText(rows), warnings: warningsFor(rows) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UnreadableDocument(`A quotation mark in row ${Number(error.records) + 1} is never closed.`);
  }
}

/** Two ways in which a figure is spoilt before the file gets here. */
function warningsFor(rows: string[][]): string[] {
  const columns = rows.reduce((most, row) => (/\d/.test(row.join()) ? most : Math.max(most, row.length)), 0);
  const isCut = (row: string[]) => columns > 0 && row.length > columns && /\d\n\d{3}\b/.test(row.join('\n'));
  const isShortened = (row: string[]) => row.some((cell) => /^\d[.,]\d+E\+[1-9]\d$/.test(cell));
  const warn = (position: number, problem: string) => (position < 0 ? [] : `Row ${position + 1} has ${problem}.`);
  return [
    warn(rows.findIndex(isCut), 'more cells than there are columns. Put quotes round each figure that holds a comma'),
    warn(rows.findIndex(isShortened), 'a long number whose last digits Excel dropped. Import the .xlsx file'),
  ].flat();
}

/** The one that cuts the most rows into the same number of cells. The parser's `delimiter_auto` throws on Arabic. */
function delimiterOf(text: string): string {
  const fits = DELIMITERS.map((delimiter) => {
    const rows = parse(text, { ...LENIENT, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  return DELIMITERS[fits.indexOf(Math.max(...fits))] as string;
}
