// `tsc --checkJs` by tsconfig.json, but silent about the unchecked scripts. tsc itself reports on every file that a checked one imports.
import { resolve } from "node:path";
import ts from "typescript";
import { unchecked } from "./unchecked.js";

const skipped = new Set(unchecked.map((path) => resolve(path)));
const config = ts.parseJsonConfigFileContent(ts.readConfigFile("tsconfig.json", ts.sys.readFile).config, ts.sys, resolve("."));
const program = ts.createProgram(config.fileNames, config.options);
const files = config.fileNames.filter((name) => !skipped.has(resolve(name))).map((name) => program.getSourceFile(name));
const faults = [
  ...config.errors,
  ...program.getOptionsDiagnostics(),
  ...files.flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
];
const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: ts.sys.getCurrentDirectory, getNewLine: () => "\n" };
process.stdout.write(ts.formatDiagnostics(faults, host));
process.exitCode = faults.length ? 1 : 0;
