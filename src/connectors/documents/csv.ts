import { CsvError, parse } from 'csv-parse/sync';
import { type DocumentFile, type DocumentText, UnreadableDocument } from './document.ts';
import { decode } from './plain.ts';
import { tableText } from './table.ts';

/** On a tie the first wins: commas are the likeliest to be part of a value. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 100;
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: ['\r\n', '\n', '\r'] };

export function readCsv(file: DocumentFile): DocumentText {
  // Excel takes the delimiter from a first line such as "sep=;".
  const text = decode(file).replace(/^"?sep=.(?="?[\r\n])"?/i, '');
  try {
    return { text: tableText(parse(text, { ...LENIENT, delimiter: delimiterOf(text) })), warnings: [] };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UnreadableDocument(`A quotation mark in row ${Number(error.records) + 1} is never closed.`);
  }
}

/** The one that cuts the most rows into the same number of cells. */
function delimiterOf(text: string): string {
  const fits = DELIMITERS.map((delimiter) => {
    const rows = parse(text, { ...LENIENT, delimiter, to: SAMPLE_ROWS, skip_records_with_error: true });
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  });
  return DELIMITERS[fits.indexOf(Math.max(...fits))] as string;
}
