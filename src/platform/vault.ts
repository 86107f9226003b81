import { createCipheriv, createDecipheriv, createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from './database/database.ts';
import { Refusal } from './errors.ts';

declare module './database/tables.ts' {
  interface Tables {
    secretKey: { fingerprint: string };
  }
}

/** Keeps secrets unreadable at rest. What is sealed for one workspace opens for no other. */
export interface Vault {
  seal(workspaceId: string, text: string): string;
  open(workspaceId: string, sealed: string): string;
  /** A keyed hash: it shows that two texts are the same, and nothing else. */
  digest(text: string): string;
}

export const newToken = (): string => randomBytes(32).toString('base64url');

export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');

export function sameToken(given: string, expected: string): boolean {
  return expected !== '' && timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(expected)));
}

export const keyFileIn = (dataDir: string): string => join(dataDir, 'secret.key');

/** The key that is given, or else the one in the data folder. */
export async function findKey(dataDir: string, givenKey: string | undefined): Promise<string | undefined> {
  const file = keyFileIn(dataDir);
  return givenKey ?? (existsSync(file) ? (await readFile(file, 'utf8')).trim() : undefined);
}

/** Tells one key from another, and gives nothing of it away. */
export const fingerprintOf = (key: string): string => createVault(key).digest('fingerprint');

/** A key is made only for a database that has never had one. */
export async function openVault(db: Database, dataDir: string, givenKey: string | undefined): Promise<Vault> {
  const file = keyFileIn(dataDir);
  return db.transaction(async (tx) => {
    await tx.lock('secret key');
    const known = await tx.selectFrom('secretKey').selectAll().executeTakeFirst();
    let key = await findKey(dataDir, givenKey);
    if (key === undefined) {
      if (known) throw new Refusal(`This database has a secret key. Set FOYER_SECRET_KEY to it, or restore ${file}.`);
      key = newToken();
      await writeFile(file, `${key}\n`, { mode: 0o600, flush: true });
    }
    const fingerprint = fingerprintOf(key);
    if (!known) await tx.insertInto('secretKey').values({ fingerprint }).execute();
    else if (known.fingerprint !== fingerprint) {
      const source = givenKey ? 'FOYER_SECRET_KEY' : file;
      throw new Refusal(`${source} is not the key that this database's secrets were encrypted with. Use that key.`);
    }
    return createVault(key);
  });
}

const IV_BYTES = 12;
const TAG_BYTES = 16;

function createVault(secretKey: string): Vault {
  const derive = (purpose: string) => createHmac('sha256', secretKey).update(purpose).digest();
  const [sealKey, digestKey] = [derive('seal'), derive('digest')];
  return {
    seal(workspaceId, text) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv('aes-256-gcm', sealKey, iv).setAAD(Buffer.from(workspaceId));
      return Buffer.concat([iv, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64');
    },
    open(workspaceId, sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      const decipher = createDecipheriv('aes-256-gcm', sealKey, bytes.subarray(0, IV_BYTES));
      decipher.setAAD(Buffer.from(workspaceId)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    },
    digest: (text) => createHmac('sha256', digestKey).update(text).digest('base64url'),
  };
}
