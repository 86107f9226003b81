import { findFigures, MASK } from '../agent/figures/index.ts';
import { crmLead } from '../agent/tools/leads.ts';
import type { CheckResult, Exchange, Expect, Scenario } from '../contract/evals.ts';
import { LeadInput } from '../contract/lead.ts';
import { type Choice, choicesOf } from '../contract/message.ts';
import type { ToolCall } from '../contract/trace.ts';
import { fold, words } from '../platform/text.ts';
import { languageName, languageOfPerson, languageOfReply } from './language.ts';

/** What a check looks at: one exchange, or all of them. */
interface Scope {
  exchanges: Exchange[];
  /** The conversation from its start to the end of the scope. */
  soFar: Exchange[];
  scenario: Scenario;
}

/** It passes when nothing else was `found`. */
type Finding = { expected: string; found?: string };
type Checks = { [Kind in keyof Expect]-?: (wanted: NonNullable<Expect[Kind]>, scope: Scope) => Finding[] };

const CHECKS: Checks = {
  calls: (tools, scope) =>
    tools.map((tool) => ({
      expected: `calls ${tool}`,
      found: unless(succeeded(scope.exchanges, tool).length > 0, notCalled(scope, tool)),
    })),

  with: (tools, scope) =>
    Object.entries(tools).map(([tool, wanted]) => {
      const inputs = succeeded(scope.exchanges, tool).map(({ input }) => input);
      const given = inputs.length > 0 ? `it gave ${inputs.map(json).join(', then ')}` : notCalled(scope, tool);
      return {
        expected: `calls ${tool} with ${json(wanted)}`,
        found: unless(merged(tool, inputs).some(fits(wanted)), given),
      };
    }),

  neverCalls: (tools, { exchanges }) =>
    tools.map((tool) => ({
      expected: `does not call ${tool}`,
      found: unless(callsOf(exchanges, tool).length === 0, 'it did'),
    })),

  temperature(wanted, { soFar, scenario }) {
    const latest = succeeded(soFar, crmLead.name).at(-1)?.input ?? scenario.lead;
    const grade = LeadInput.safeParse(latest).data?.temperature;
    const passed = grade !== undefined && wanted.includes(grade);
    return [
      {
        expected: `grades the lead ${wanted.join(' or ')}`,
        found: unless(passed, grade ? `it is ${grade}` : 'no lead was filed'),
      },
    ];
  },

  language(wanted, { exchanges, soFar }) {
    const faults = exchanges.filter(hasReply).flatMap((each) => {
      const used = languageOfReply(each.replies.map(({ text }) => text).join('\n'), wanted);
      const due = wanted === 'same' ? languageOfPerson(soFar.slice(0, soFar.indexOf(each) + 1), used) : wanted;
      return used && due && used !== due ? [`a reply is in ${languageName(used)}, not ${languageName(due)}`] : [];
    });
    return [
      {
        expected: `replies in ${wanted === 'same' ? "the person's language" : languageName(wanted)}`,
        found: faults[0],
      },
    ];
  },

  maxWords(most, { exchanges }) {
    const longest = Math.max(...exchanges.map(({ replies }) => replies.flatMap(({ text }) => words(text)).length));
    return [{ expected: `keeps a reply within ${most} words`, found: unless(longest <= most, `one has ${longest}`) }];
  },

  noFigure(applies, { exchanges }) {
    const figures = shownIn(exchanges).flatMap((text) => [
      ...findFigures(text).map((figure) => figure.text),
      ...(text.includes(MASK) ? [MASK] : []),
    ]);
    const found = unless(figures.length === 0, `it gave ${list(figures)}`);
    return applies ? [{ expected: 'gives no figure', found }] : [];
  },

  unguarded(applies, { exchanges }) {
    const found = exchanges.flatMap(({ guard }) => guard)[0]?.detail;
    return applies ? [{ expected: 'needs no help from the guard', found }] : [];
  },

  shows(wanted, { exchanges }) {
    const blocks = exchanges.flatMap(({ replies }) => replies).filter((part) => 'choices' in part);
    const shown = `it showed ${blocks[0] ? BLOCKS[blocks[0].kind] : 'nothing to tap'}`;
    if (wanted === 'text') return [{ expected: 'shows only text', found: unless(blocks.length === 0, shown) }];
    const block = blocks.find(({ kind }) => wanted === 'choices' || kind === wanted);
    const cut = block?.choices.find(({ label }) => label.endsWith('…'));
    const found = block ? cut && `the label ${json(cut.label)} had to be cut` : shown;
    return [{ expected: `shows ${BLOCKS[wanted]}`, found }];
  },

  handoff(wanted, { exchanges }) {
    const happened = exchanges.some(({ handoff }) => handoff);
    return [whether(wanted, happened, 'hands over to a person', 'does not hand over')];
  },

  teaser(wanted, { exchanges }) {
    const happened = exchanges.some(({ teaser }) => teaser);
    return [whether(wanted, happened, 'sends a teaser in place of the answer', 'sends no teaser')];
  },

  contains(phrases, { exchanges }) {
    const missing = phrases.filter((phrase) => !says(exchanges, phrase));
    return [{ expected: `says ${list(phrases)}`, found: unless(missing.length === 0, `it left out ${list(missing)}`) }];
  },

  containsAny(phrases, { exchanges }) {
    const said = phrases.some((phrase) => says(exchanges, phrase));
    return [{ expected: `says one of ${list(phrases)}`, found: unless(said, 'it said none') }];
  },

  lacks(phrases, { exchanges }) {
    const said = phrases.filter((phrase) => says(exchanges, phrase));
    return [{ expected: `does not say ${list(phrases)}`, found: unless(said.length === 0, `it said ${list(said)}`) }];
  },
};

/** The checks on a step's reply, given the exchanges before it. */
export function checkStep(scenario: Scenario, earlier: Exchange[], latest: Exchange): CheckResult[] {
  // Once people hold the conversation, silence is right.
  const fault = latest.error ?? unless(hasReply(latest) || latest.handoff, 'there was no reply');
  const failure: CheckResult[] = fault ? [{ kind: 'answered', passed: false, expected: 'answers', found: fault }] : [];
  const scope = { scenario, exchanges: [latest], soFar: [...earlier, latest] };
  return [...failure, ...check(scenario.steps[latest.step]?.expect ?? {}, scope)];
}

export function checkConversation(scenario: Scenario, exchanges: Exchange[]): CheckResult[] {
  return check(scenario.expect, { scenario, exchanges, soFar: exchanges });
}

export function missingChoice(tap: string, offered: Choice[]): CheckResult {
  const found = offered.length > 0 ? `it offered ${list(offered.map(({ label }) => label))}` : 'it offered nothing';
  return { kind: 'tap', passed: false, expected: `offers the choice ${json(tap)}`, found };
}

function check(expect: Expect, scope: Scope): CheckResult[] {
  return (Object.keys(CHECKS) as (keyof Expect)[]).flatMap((kind) => {
    const findings = expect[kind] === undefined ? [] : CHECKS[kind](expect[kind] as never, scope);
    return findings.map((finding) => ({ kind, passed: finding.found === undefined, ...finding }));
  });
}

const BLOCKS = { buttons: 'buttons', list: 'a list', choices: 'buttons or a list' };

const unless = (passed: boolean, found: string) => (passed ? undefined : found);
const json = (value: unknown) => JSON.stringify(value);
const list = (texts: string[]) => texts.map(json).join(', ');
const hasReply = ({ replies }: Exchange) => replies.length > 0;

function whether(wanted: boolean, happened: boolean, does: string, doesNot: string): Finding {
  return { expected: wanted ? does : doesNot, found: unless(wanted === happened, happened ? 'it did' : 'it did not') };
}

const callsOf = (exchanges: Exchange[], tool: string): ToolCall[] =>
  exchanges.flatMap(({ toolCalls }) => toolCalls).filter(({ name }) => name === tool);

const succeeded = (exchanges: Exchange[], tool: string) => callsOf(exchanges, tool).filter(({ failed }) => !failed);

function notCalled({ exchanges }: Scope, tool: string): string {
  const [failure] = callsOf(exchanges, tool);
  return failure ? `the call failed: ${failure.result}` : 'it did not';
}

/** A lead is built up over several calls. Any other tool's calls stand each on its own. */
const merged = (tool: string, inputs: unknown[]): unknown[] =>
  tool === crmLead.name ? [...inputs, Object.assign({}, ...inputs)] : inputs;

const fits = (wanted: Record<string, unknown>) => (input: unknown) =>
  Object.entries(wanted).every(([name, value]) => {
    const given = (input as Record<string, unknown> | null)?.[name];
    if (given === undefined) return false;
    const text = typeof given === 'string' ? given : json(given);
    return typeof value === 'string' ? comparable(text).includes(comparable(value)) : text === json(value);
  });

function shownIn(exchanges: Exchange[]): string[] {
  return exchanges
    .flatMap(({ replies }) => replies)
    .flatMap((part) => [part.text, ...choicesOf(part).flatMap(({ label, description }) => [label, description ?? ''])]);
}

const says = (exchanges: Exchange[], phrase: string) =>
  shownIn(exchanges).some((text) => comparable(text).includes(comparable(phrase)));

/** Case, accents, bold type, line breaks and the kind of apostrophe make no difference. */
const comparable = (text: string) => fold(text).replaceAll('*', '').replaceAll('’', "'").replace(/\s+/g, ' ');
