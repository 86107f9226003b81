import { utils, write } from '@e965/xlsx';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { MAX_UNPACKED_BYTES } from '../../../src/connectors/documents/archive.ts';
import { UnreadableDocument } from '../../../src/connectors/documents/document.ts';
import { extractText } from '../../../src/connectors/documents/extract.ts';
import { MAX_TEXT_LENGTH } from '../../../src/contract/knowledge.ts';
import { file, fixture } from './files.ts';

const read = (document) => extractText(document, () => {});
const lines = async (document) => (await read(document)).text.split('\n').filter(Boolean);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['UTF-8 with a byte-order mark', '\ufeff# Fees\n\nإقامة\n'],
  ['Windows line ends', '# Fees\r\n\r\nإقامة\r\n'],
  ['UTF-16', utf16('# Fees\r\n\r\nإقامة')],
  ['big-endian UTF-16', utf16('# Fees\n\nإقامة').swap16()],
])('reads text saved as %s', async (_, content) => {
  expect(await read(file('Fees.MD', content))).toEqual({ text: '# Fees\n\nإقامة', title: 'Fees', warnings: [] });
});

test.each(['md', 'csv', 'html'])('a UTF-8 .%s file is read though its own text has a hole', async (ending) => {
  expect(await lines(file(`fees.${ending}`, 'Caf\ufffd fees'))).toEqual(['Caf\ufffd fees']);
});

describe('CSV', () => {
  test.each([
    ['commas', 'Unit,Region,Price\n0042,NA,"2,750"'],
    ['semicolons', 'Unit;Region;Price\r\n0042;NA;2,750\r\n'],
    ['a delimiter line', 'sep=;\nUnit;Region;Price\n0042;NA;2,750'],
    ['tabs in UTF-16', utf16('Unit\tRegion\tPrice\r\n0042\tNA\t2,750')],
    ['blank rows and columns', '\n,Unit,Region,Price,\n,,,,\n,0042, NA ,"2,750",\n\n'],
  ])('with %s keeps its values as written', async (_, content) => {
    expect(await lines(file('units.csv', content, 'application/vnd.ms-excel'))).toEqual([
      'Unit: 0042 | Region: NA | Price: 2,750',
    ]);
  });

  test.each([
    ['a title', 'Fees, by unit\n\nUnit;Fee\n7;90', ['Fees, by unit', 'Unit: 7 | Fee: 90']],
    ['groups of columns', 'Flat,Rent,\nUnit,Min,Max\n7,1,2', ['Flat | Rent', 'Unit: 7 | Min: 1 | Max: 2']],
    ['a row of units', 'Unit,Fee\n,AED\n7,90', ['Unit: 7 | Fee AED: 90']],
    ['no header', 'Valuation,AED 2750\nSurvey,AED 900', ['Valuation | AED 2750', 'Survey | AED 900']],
    ['digits in the names', ',1 bed,2027\nMarina,5,6', ['Marina | 1 bed: 5 | 2027: 6']],
    ['two tables', 'Unit,Fee\n7,90\n\nDay,Opens\nMonday,9', ['Unit: 7 | Fee: 90', 'Day: Monday | Opens: 9']],
    ['a gap in one table', 'Unit,Fee\n7,90\n\n8,95', ['Unit: 7 | Fee: 90', 'Unit: 8 | Fee: 95']],
    ['a title of two cells', 'Palm,Fees\n\nUnit,Fee\n7,90', ['Palm | Fees', 'Unit: 7 | Fee: 90']],
    ['a gap, then a row with no figure', 'For,Fee\nA,5\n\nB,Ask\nC,9', ['For: A | Fee: 5', 'B | Ask', 'C | 9']],
    ['a gap after each row', 'For,Fee\r\r\nB,Ask\r\r\nC,9\r\r\n', ['For: B | Fee: Ask', 'For: C | Fee: 9']],
    ['inches', 'Item,Size\nScreen,55" wide', ['Item: Screen | Size: 55" wide']],
  ])('with %s gives each value its own column name', async (_, content, expected) => {
    expect(await lines(file('table.csv', content))).toEqual(expected);
  });

  test.each([
    ['Service,Fee\nSurvey,900\nValuation,2,750', [/^Row 3 has more cells/]],
    ['Name,Phone\nAna,9.71501E+11', [/^Row 2 has a long number/]],
    ['Unit,Price\nA,1.25E+06', []],
    ['Service,Days,Fee\nValuation,2,750', []],
    ['Service;Fee\nValuation;2,750;', []],
  ])('warns only of a figure that is spoilt: %j', async (content, warnings) => {
    expect((await read(file('fees.csv', content))).warnings).toEqual(
      warnings.map((each) => expect.stringMatching(each)),
    );
  });
});

test('a long number in a cell with no format keeps its digits', async () => {
  const sheet = utils.aoa_to_sheet([
    ['Name', 'Phone'],
    ['Ana', 971501234567],
  ]);
  const bytes = write(utils.book_new(sheet), { type: 'buffer' });
  expect(await lines(file('Team.XLSX', bytes))).toEqual(['Name: Ana | Phone: 971501234567']);
});

test('a page that Word saved in its Western encoding keeps its euro sign', async () => {
  const page = Buffer.from('<meta charset=windows-1252><p>\x80900 at the caf\xe9', 'latin1');
  expect(await lines(file('fees.htm', page))).toEqual(['€900 at the café']);
});

test('reads cells as Excel shows them, and leaves out what it hides', async () => {
  expect(await lines(fixture('prices.xlsx'))).toEqual([
    '## Units',
    'Price list',
    'Unit: 0042 | Region: NA | Price: AED 2,750 | Commission: 5% | Handover: 01/03/2027',
    'Unit: 0007 | Region: دبي | Price: AED 5,500 | Commission: 2.5% | Handover: 31/12/2027',
    '## Hours',
    'Branch: Marina | Day: Monday | Opens: 09:00',
    'Branch: Marina | Day: Saturday | Opens: 10:30',
  ]);
  expect((await read(fixture('prices.xlsx'))).warnings.join()).toMatch(/"Units" has hidden.*"Margins" is hidden/);
});

test('reads the text box, header, footer, table and Arabic of a Word file, each once', async () => {
  expect(await lines(fixture('brochure.docx'))).toEqual([
    'Closed on Fridays',
    'Licence 12345',
    'Prices exclude VAT',
    '# Our services',
    'نقدم خدمات تأسيس الشركات',
    '## Fees',
    'Service: Valuation | Fee: AED 2,750',
  ]);
});

describe('PDF', () => {
  test('names the pages that are scans', async () => {
    const { text, warnings } = await read(fixture('fees.pdf'));
    expect(text).toMatch(/A valuation by our office costs AED 2,750\..*0042 NA.*Closed on Fridays/s);
    expect(warnings).toEqual(['These pages hold no text and may be scans: 3.']);
  });

  test('puts Arabic drawn letter by letter in reading order', async () => {
    expect(await lines(fixture('arabic.pdf'))).toEqual([
      'نقدم خدمات تأسيس الشركات',
      'رسوم الإقامة 2,750 درهم في Dubai Marina لا غير.',
      'Our office is in دبي today.',
      'السلام عليكم، الأسعار (شاملة) ٥٠٠ درهم',
    ]);
  });

  test('keeps Arabic that is in order already, and has no doubt of it', async () => {
    const { text, warnings } = await read({ ...fixture('brochure.pdf'), name: 'download' });
    expect(text).toContain('نقدم خدمات تأسيس الشركات');
    expect(warnings).toEqual([]);
  });

  test('keeps the order of Arabic letters that share a shape, and doubts numbers that stand together', async () => {
    const { text, warnings } = await read(fixture('ligatures.pdf'));
    expect(text).toMatch(/رسوم الإقامة 2,750 درهم في Dubai Marina لا غير\.\s+السلام عليكم، الأسعار/);
    expect(warnings).toEqual([expect.stringMatching(/^Numbers that stand together.*: 1\.$/)]);
  });

  test('names the pages on which an Arabic word came out broken', async () => {
    expect((await read(fixture('broken-word.pdf'))).warnings[0]).toMatch(/^Some Arabic words.*: 1\.$/);
  });
});

test('reads the main content of a page', async () => {
  const page = `<title>Fees &amp; hours</title><nav>Home</nav><main><h1>Fees</h1><script>track()</script>
    <p>Now <b>AED</b> 900 <del>AED 1,200</del></p><ul><li>Fast<li><a href="tel:+97140000000">Call</a></ul>
    <table><tr><th>Area<th>Kind<th>Fee<tr><td rowspan=2>Marina<td>Flat<td>1%<tr><td>Villa<td>2%</table>
    </main><footer>Cookies</footer>`;
  expect((await read(file('fees.html', page))).title).toBe('Fees & hours');
  expect(await lines(file('fees.html', page))).toEqual([
    '# Fees',
    'Now AED 900 ~~AED 1,200~~',
    '- Fast',
    '- Call (+97140000000)',
    'Area: Marina | Kind: Flat | Fee: 1%',
    'Area: Marina | Kind: Villa | Fee: 2%',
  ]);
});

/** An archive whose directory says that its one part unpacks past the limit. */
function zipBomb() {
  const zip = Buffer.from(zipSync({ 'word/document.xml': new Uint8Array(1000) }, { level: 0 }));
  zip.writeUInt32LE(MAX_UNPACKED_BYTES + 1, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

test.each([
  ['is a scan', fixture('scan.pdf')],
  ['password', fixture('locked.pdf')],
  ['old Office format', fixture('old.xls')],
  ['unpacks to more than', file('bomb.docx', zipBomb())],
  ['unpacks to more than', file('bomb.xlsx', zipBomb())],
  ['damaged', file('cut.docx', fixture('brochure.docx').bytes.subarray(0, 5000))],
  ['damaged', file('cut.pdf', '%PDF-1.7')],
  ['kind of file', file('slides.pptx', 'PK')],
  ['CSV UTF-8', file('arabic.csv', [0xcf, 0xc8, 0xed])],
  ['row 2 is never closed', file('open.csv', 'a,b\n1,"two\n3,4')],
  ['is empty', file('empty.txt', '')],
  ['JavaScript', file('app.html', '<div id="root"></div><script>start()</script>')],
  ['characters', file('long.txt', 'a'.repeat(MAX_TEXT_LENGTH + 1))],
])('refuses a file and says "%s"', async (cause, document) => {
  const error = await read(document).catch((error) => error);
  expect(error).toBeInstanceOf(UnreadableDocument);
  expect(error.message).toContain(cause);
});
