// A process of its own, which writes the backup of a copy of the embedded database to its standard output.
import { constants, getPriority, setPriority } from 'node:os';
import { openDatabase } from '../../platform/database/database.ts';
import { createLog } from '../../platform/log.ts';
import { writeBackup } from './backup.ts';

const [dataDir = '', now] = process.argv.slice(2);
// A higher number is a lower priority, and only root may lower the number.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const db = await openDatabase({ dataDir }, createLog('silent'));
await writeBackup(db.store, Number(now), process.stdout).finally(db.close);
