import { SHORT_LIVED_FLAGS } from './short-lived.ts';

// Tests run the sources, so a process that they fork, such as the document reader, must be able to load TypeScript.
if (!process.execArgv.includes('tsx')) process.execArgv.push('--import', 'tsx', ...SHORT_LIVED_FLAGS);
