/** JUnit XML: a suite for each file, and a test case for each object. */
import type { PlacedIssue, Verdict } from '../../validators/project/index.js';
import { escaped, printable } from '../terminal.js';
import { circumstancesOf, type Reporter, type Settings, subjectOf } from './reporter.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

/** XML has no way to write a control character, half a surrogate pair or a non-character. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, escaped)
    .replace(/[&<>"']/g, (character) => ENTITIES[character]!);
}

interface Suite {
  /** As bytes, since a string would keep alive the whole document that its parts were cut from. */
  cases: Buffer[];
  failures: number;
  skipped: number;
}

/** The counts come first in the XML, so this format alone holds its text back until the end. */
export function junitReporter({ write, failsOnWarnings }: Settings): Reporter {
  const suites = new Map<string, Suite>();
  const names = new Map<string, number>();

  /** GitLab shows only one of the cases that share a name. */
  function unique(name: string): string {
    const times = (names.get(name) ?? 0) + 1;
    names.set(Buffer.from(name).toString(), times);
    return times === 1 ? name : unique(`${name} (${times})`);
  }

  return {
    add(verdict) {
      const { file, issues, warnings, status } = verdict;
      const suite = suites.get(file) ?? { cases: [], failures: 0, skipped: 0 };
      const [failing, passing] = failsOnWarnings ? [[...issues, ...warnings], []] : [issues, warnings];
      suite.cases.push(Buffer.from(testCase(unique(xml(subjectOf(verdict) || file)), verdict, failing, passing)));
      if (failing.length > 0) suite.failures++;
      if (status === 'skipped') suite.skipped++;
      suites.set(file, suite);
    },
    end() {
      const total = (count: (suite: Suite) => number): number =>
        [...suites.values()].reduce((sum, suite) => sum + count(suite), 0);
      const counts = `tests="${total(({ cases }) => cases.length)}" failures="${total(({ failures }) => failures)}" errors="0"`;
      write(`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="kubeshape" ${counts}>\n`);
      for (const [file, { cases, failures, skipped }] of suites) {
        write(
          `  <testsuite name="${xml(file)}" tests="${cases.length}" failures="${failures}" errors="0" skipped="${skipped}">\n`,
        );
        for (const bytes of cases) write(bytes.toString());
        write('  </testsuite>\n');
      }
      write('</testsuites>\n');
    },
  };
}

function testCase(name: string, verdict: Verdict, failing: PlacedIssue[], passing: PlacedIssue[]): string {
  const { file, reason, apply, template, overlay } = verdict;
  const describe = (issue: PlacedIssue): string => {
    const { line, column, field, message } = issue;
    return xml(
      `${issue.file ?? file}:${line}:${column}: ${field && `${field}: `}${message}${circumstancesOf(verdict, issue)}`,
    );
  };
  const properties = Object.entries({ apply, template, overlay }).flatMap(([key, value]) =>
    value ? `<property name="${key}" value="${xml(value)}"/>` : [],
  );
  const lines = (issues: PlacedIssue[]): string => issues.map(describe).join('\n');
  const [first] = failing;
  const body = [
    properties.length > 0 && `<properties>${properties.join('')}</properties>`,
    reason && `<skipped message="${xml(reason)}"/>`,
    first && `<failure type="${first.code}" message="${describe(first)}">${lines(failing)}</failure>`,
    passing.length > 0 && `<system-out>${lines(passing)}</system-out>`,
  ].filter(Boolean);
  const head = `    <testcase classname="${xml(file)}" name="${name}"`;
  return body.length === 0 ? `${head}/>\n` : `${head}>\n      ${body.join('\n      ')}\n    </testcase>\n`;
}
