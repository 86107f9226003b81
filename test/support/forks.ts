import { SHORT_LIVED_FLAGS } from './short-lived.ts';

// A process that a test forks, such as the backup's writer, inherits these.
process.execArgv.push(...SHORT_LIVED_FLAGS.filter((flag) => !process.execArgv.includes(flag)));
