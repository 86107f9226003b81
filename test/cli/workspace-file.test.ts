import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { readWorkspaceFile } from '../../src/cli/workspace-file.ts';

const folder = mkdtempSync(`${tmpdir()}/foyer-test-`);
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function read(content: string | Buffer) {
  writeFileSync(`${folder}/w.yaml`, content);
  return readWorkspaceFile(`${folder}/w.yaml`);
}

const CLEAN = `slug: palm
members:
  - { email: ana@example.com, role: owner, phone: "+971501234567" }
agents:
  desk:
    instructions: |
      Be kind.
      Be brief.
channels:
  sales:
    kind: whatsapp
    phoneNumberId: "100000000000000001"
    verifyToken: "0042"
`;

test.each(readdirSync('examples'))('the starter %s loads with no environment variables', async (starter) => {
  expect((await readWorkspaceFile(`examples/${starter}/workspace.yaml`)).models.main?.api).toBe('none');
});

test.each([
  ['Windows line ends and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['unquoted IDs and numbers', CLEAN.replaceAll('"', '')],
  ['a phone as people type it', CLEAN.replace('"+971501234567"', '00971 (50) 123-4567')],
  ['other letter case', CLEAN.replace('ana@', 'Ana@').replace('owner', 'Owner').replace('whatsapp', 'WhatsApp')],
  ['a key with nothing after it', `${CLEAN}models:\n`],
])('%s give the same result as a clean file', async (_, content) => {
  expect(await read(content)).toEqual(await read(CLEAN));
});

test('a slug and one agent are enough', async () => {
  expect((await read('slug: palm\nagents:\n  desk:\n')).agents.desk).toMatchObject({
    rollout: 'canary',
    gatherMs: 1500,
  });
});

test('variables fill in values, and cannot change the structure', async () => {
  vi.stubEnv('GATHER', '200');
  vi.stubEnv('NOTE', 'a\nslug: other # "');
  const file = await read(
    'slug: palm\nagents:\n  desk:\n    gatherMs: ${GATHER}\n    instructions: ${NOTE} $${KEPT} ${UNSET:-or this}\n',
  );
  expect(file.agents.desk).toMatchObject({ gatherMs: 200, instructions: 'a\nslug: other # " ${KEPT} or this' });
});

test.each([
  [CLEAN.replace('instructions', 'instrutions'), /:6: agents.desk.instrutions: Foyer has no such key/],
  [CLEAN.replace('"0042"', '${NO_SUCH_VARIABLE}'), /:13: NO_SUCH_VARIABLE is not set/],
  [CLEAN.replace('"+971501234567"', '"050 123 4567"'), /:3: members.0.phone: .*country code/],
  [CLEAN.replace('  desk:', '  desk:\n    model: gpt'), /:6: agents.desk.model: There is no "gpt" under models/],
  [CLEAN.replace('  desk:', '  desk:\n    tools: [teleport]'), /:6: agents.desk.tools.0: There is no tool "teleport"/],
  [CLEAN.replace('  desk:', '  My Desk:'), /:5: .*lower-case letters/],
  [CLEAN.replace('kind: whatsapp', 'kind: telegram'), /:11: channels.sales.kind: Write whatsapp/],
  [CLEAN.replace('    kind', '\tkind'), /:11: .*indentation/],
  [`${CLEAN}timezone: Dubai\nname: [a]`, /:14: timezone: Name a time zone.*\n.*:15: name: Write text/],
  ['', /:1: slug: This is missing/],
  [Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /not UTF-8/],
])('a mistake is reported with its line and its mend (%#)', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
