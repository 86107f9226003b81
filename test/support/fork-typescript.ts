// Tests run the sources, so a process that they fork, such as the document reader, must be able to load TypeScript.
process.execArgv.push('--import', 'tsx');
